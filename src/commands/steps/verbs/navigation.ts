import { z } from "zod";
import { usageError } from "../../../core/errors.js";
import { withScheme } from "../../target/parse.js";
import { defineVerb } from "../verb.js";

const open = defineVerb({
  name: "open",
  aliases: ["goto"],
  group: "act",
  summary: "Go to an address, a path on the present site, or a deep link.",
  examples: ["open @shop /cart", "open sim:booted myapp://settings"],
  flags: { address: z.string().trim().min(1).describe("Where to go.") },
  positionals: ["address"],
  steps: [{ syntax: "URL", read: (address) => ({ address }) }],
  // Only a host gains a scheme: tel:555 is a deep link.
  action: ({ address }) => ({
    verb: "open",
    url: /^(?!localhost:)[a-z]+:/i.test(address) ? address : withScheme(address),
  }),
});

type Plain = "back" | "forward" | "reload" | "restart" | "translate";

function plain<const Name extends Plain>(name: Name, summary: string) {
  const read = (text: string) => {
    if (text.trim()) throw usageError(`${name}: it takes no argument.`);
    return {};
  };
  return defineVerb({
    name,
    group: "act",
    summary,
    examples: [`${name} @shop`],
    flags: {},
    steps: [{ syntax: "", read }],
    action: () => ({ verb: name as Plain }),
  });
}

export const navigationVerbs = [
  open,
  plain("back", "Go back."),
  plain("forward", "Go forward."),
  plain("reload", "Load the page again."),
  plain("restart", "Start afresh: a new browser context, or a relaunched app."),
  plain("translate", "Wrap the page's texts as a browser's translator does. The words stay the same."),
] as const;
