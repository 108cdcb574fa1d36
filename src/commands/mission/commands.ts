import { defineCommand } from "../command.js";
import { missionInput, turnInput } from "./mission-input.js";

export const mission = defineCommand({
  name: "mission",
  group: "explore",
  summary: "Explore with yourself as the planner, in a vision model's place. It prints the first turn.",
  details:
    "Each turn gives a numbered picture and what is still untried. Your steps pass a planner's guards. At the end the " +
    "findings are replayed and the report is written, as by explore, whose flags it takes.",
  examples: ['mission localhost:3000 "book a trip, and find what looks wrong"'],
  input: missionInput,
  positionals: ["target", "mission"],
  run: async (input, context) => (await import("./run-mission.js")).startMission(input, context),
  render: (result) => result.text,
  exit: (result) => result.exit,
});

export const turn = defineCommand({
  name: "turn",
  group: "explore",
  summary: "Make the next steps of a mission, and see the screen that follows.",
  details: "Without steps it shows the present turn again.",
  examples: ["turn @mission press:mark:3 'set:Name=Oslo'", "turn @mission 'expect:Booked' --done 'I booked a trip'"],
  input: turnInput,
  positionals: ["target", "steps"],
  run: async (input, context) => (await import("./run-mission.js")).takeTurn(input, context),
  render: (result) => result.text,
  exit: (result) => result.exit,
});
