import { shuffled } from "../explore-cli.mjs";

/**
 * Presses one of the page's enabled controls, chosen evenly, again and again for so many seconds.
 * Like the scout it keeps to the app's origin and accepts native dialogs. At a dead end it opens the first page.
 */
export async function clickAtRandom(client, { url, seconds, seed, ...flags }) {
  const target = "@random";
  const { origin } = new URL(url);
  const isAtHome = (address) => !address || /^javascript:/.test(address) || address.startsWith(origin);
  const canBePressed = ({ actionable, disabled, visibility, href }) =>
    actionable && !disabled && ["visible", "offscreen"].includes(visibility) && isAtHome(href);
  const end = Date.now() + seconds * 1000;
  await client.sessionOpen({ target: url, as: "random", ...flags });
  // The first load comes before the coverage is switched on.
  await client.act({ target, steps: ["reload"] });
  let taken = 0;
  for (; Date.now() < end; taken++) {
    const { data } = await client.snapshot({ target, maxChars: 0 });
    const [control] = shuffled(isAtHome(data.url) ? data.nodes.filter(canBePressed) : [], `${seed} ${taken}`);
    const step = data.dialog ? "dialog:accept" : control ? `press:${control.ref}` : `open:${url}`;
    await client.act({ target, steps: [step] });
  }
  await client.sessionClose({ name: "random" });
  return { steps: taken };
}
