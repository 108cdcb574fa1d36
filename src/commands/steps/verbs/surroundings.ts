import { z } from "zod";
import { NETWORK_MODES } from "../../../core/action.js";
import { usageError } from "../../../core/errors.js";
import { parseViewport } from "../../target/conditions.js";
import { numberPair, splitElement } from "../syntax.js";
import { defineVerb } from "../verb.js";

const viewport = defineVerb({
  name: "viewport",
  aliases: ["resize"],
  group: "act",
  summary: "Change the size of the viewport.",
  examples: ["viewport @shop 375x667"],
  flags: { size: z.string().describe("WIDTHxHEIGHT.") },
  positionals: ["size"],
  steps: [{ syntax: "WxH", read: (size) => ({ size }) }],
  action: ({ size }) => ({ verb: "viewport", ...parseViewport(size) }),
});

const appearance = defineVerb({
  name: "appearance",
  group: "act",
  summary: "Switch between light and dark.",
  examples: ["appearance @shop dark"],
  flags: { mode: z.enum(["light", "dark"]).describe("The mode.") },
  positionals: ["mode"],
  steps: [{ syntax: "light|dark", read: (mode) => ({ mode: mode.trim() }) }],
  action: ({ mode }) => ({ verb: "appearance", mode }),
});

const permission = defineVerb({
  name: "permission",
  group: "act",
  summary: "Grant, revoke or reset a permission.",
  examples: ["permission @shop geolocation grant", "permission sim:booted/com.example.App photos revoke"],
  flags: {
    name: z.string().min(1).describe("The platform's name for it."),
    state: z.enum(["grant", "revoke", "reset"]).describe("What to do."),
  },
  positionals: ["name", "state"],
  steps: [
    {
      syntax: "NAME[=grant|revoke|reset]",
      read(text) {
        const [name, state = "grant"] = splitElement(text, "=");
        return { name, state: state.trim() };
      },
    },
  ],
  action: ({ name, state }) => ({ verb: "permission", name, state }),
});

const location = defineVerb({
  name: "location",
  group: "act",
  summary: "Set the position that the app is told.",
  examples: ["location @shop 59.91,10.75"],
  flags: { position: z.string().describe("LATITUDE,LONGITUDE.") },
  positionals: ["position"],
  steps: [{ syntax: "LAT,LON", read: (position) => ({ position }) }],
  action({ position }) {
    const pair = numberPair(position);
    if (!pair) throw usageError("location: write LATITUDE,LONGITUDE, such as 59.91,10.75.");
    return { verb: "location", latitude: pair[0], longitude: pair[1] };
  },
});

const timezone = defineVerb({
  name: "timezone",
  group: "act",
  summary: "Set the browser's time zone.",
  examples: ["timezone @shop America/Los_Angeles"],
  flags: { zone: z.string().min(1).describe("An IANA name.") },
  positionals: ["zone"],
  steps: [{ syntax: "ZONE", read: (zone) => ({ zone: zone.trim() }) }],
  action: ({ zone }) => ({ verb: "timezone", zone }),
});

const network = defineVerb({
  name: "network",
  group: "act",
  summary: "Answer the page's fetch and XHR requests with a 500 or a 403, drop them, or delay them.",
  examples: ["network @shop fail /api/orders", "network @shop normal"],
  flags: {
    mode: z.enum(NETWORK_MODES).describe("`fail` is a 500 and `refuse` a 403. Only a slow request reaches the server."),
    containing: z.string().optional().describe("Only those with this text in their address or body."),
  },
  positionals: ["mode", "containing"],
  steps: [
    {
      syntax: "fail|refuse|drop|slow|normal[=TEXT]",
      read(text) {
        const [, mode = "", containing] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
        return { mode: mode.trim(), containing };
      },
    },
  ],
  action: ({ mode, containing }) => ({ verb: "network", mode, containing }),
});

export const stateArea = z
  .enum(["cookie", "local", "session", "app"])
  .describe("Cookies, localStorage, sessionStorage, or what the page offers on window.__proofwalk.");

const stateSet = defineVerb({
  name: "state set",
  group: "act",
  summary: "Set or remove a cookie, a stored value, or a value that the page offers.",
  examples: ["state set @shop local theme dark", "state set @shop cookie consent --remove"],
  flags: {
    area: stateArea,
    key: z.string().min(1).describe("Its name."),
    value: z.string().optional().describe("The new value."),
    remove: z.boolean().optional().describe("Remove it."),
  },
  positionals: ["area", "key", "value"],
  steps: [
    {
      words: ["state"],
      syntax: "cookie|local|session|app:KEY[=VALUE]",
      read(text) {
        const [, area = text, key, value] = /^\s*(\w+)[:. ]([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
        return { area, key: key?.trim(), value, remove: value === undefined };
      },
    },
  ],
  action({ area, key, value, remove }) {
    if ((value === undefined) !== Boolean(remove)) throw usageError("state set: give either a value or --remove.");
    return { verb: "state", area, key, value: value ?? null };
  },
});

export const surroundingVerbs = [viewport, appearance, permission, location, timezone, network, stateSet] as const;
