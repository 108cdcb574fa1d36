import { shuffled } from "../explore-cli.mjs";

/**
 * Presses one of the page's enabled controls, chosen evenly, in a session whose screens are counted as a run's are.
 * Like the scout it keeps to the app's origin and accepts native dialogs. At a dead end it opens the first page.
 */
export async function clickAtRandom(client, { url, setup, steps, seed, ...flags }) {
  const target = "@random";
  const { origin } = new URL(url);
  const isAtHome = (address) => !address || /^javascript:/.test(address) || address.startsWith(origin);
  const canBePressed = ({ actionable, disabled, visibility, href }) =>
    actionable && !disabled && ["visible", "offscreen"].includes(visibility) && isAtHome(href);
  await client.sessionOpen({ target: url, as: "random", ...flags });
  await client.act({ target, steps: setup });
  for (let taken = 0; taken < steps; taken++) {
    const { data } = await client.snapshot({ target, maxChars: 0 });
    const [control] = shuffled(isAtHome(data.url) ? data.nodes.filter(canBePressed) : [], `${seed} ${taken}`);
    const step = data.dialog ? "dialog:accept" : control ? `press:${control.ref}` : `open:${url}`;
    await client.act({ target, steps: [step] });
  }
  const { data } = await client.report({ run: target });
  await client.sessionClose({ name: "random" });
  return data;
}
