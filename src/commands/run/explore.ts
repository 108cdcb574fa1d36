import { defineCommand } from "../command.js";
import { exploreInput } from "./explore-input.js";
import { runExit } from "./result.js";

export const explore = defineCommand({
  name: "explore",
  group: "explore",
  summary: "Walk through an app and write a report of what is broken.",
  details:
    "Without --model the scout plans, which needs no key. It stays on the target's origin and leaves alone what " +
    "looks irreversible. Each finding is replayed from a fresh start before it is reported.",
  examples: [
    'explore localhost:3000 "find visual issues in checkout"',
    "explore localhost:3000 --viewport 1280x800 --device iphone --fail-on high --baseline runs/main",
    'explore localhost:3000 --serve "npm run dev" --changed main',
    "explore localhost:3000/pricing --max-steps 0 --sweep",
    "explore localhost:3000 --setup login.json --model anthropic",
  ],
  input: exploreInput,
  positionals: ["target", "mission"],
  async run(input, context) {
    const [{ withServer }, { runExplore }] = await Promise.all([
      import("../serve/serve.js"),
      import("./run-explore.js"),
    ]);
    return withServer(input, context, runExplore);
  },
  render: (result) => result.text,
  exit: runExit,
});
