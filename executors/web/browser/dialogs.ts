import type { NativeDialog } from "../../../src/core/observation.js";
import { type CdpSession, ignore } from "./cdp.js";
import type { EventLog } from "./event-log.js";

type OpenDialog = NativeDialog & { defaultText?: string };

/** After this many dialogs with no pause between them, the rest are dismissed. */
const STORM = 10;
const PAUSE_MS = 250;

/** Calls `onChange` with each dialog that opens, and with nothing when it closes. */
export function watchDialogs(session: CdpSession, log: EventLog, onChange: (dialog?: OpenDialog) => void): void {
  let [inARow, closedAt] = [0, 0];
  session.on("Page.javascriptDialogOpening", ({ type, message, defaultPrompt }) => {
    inARow = Date.now() - closedAt < PAUSE_MS ? inARow + 1 : 1;
    if (inARow === STORM + 1) {
      log.add({ type: "log", level: "warn", text: `proofwalk dismisses the dialogs after ${STORM} in a row.` });
    }
    if (inARow > STORM) return void session.send("Page.handleJavaScriptDialog", { accept: false }).catch(ignore);
    log.add({ type: "dialog", dialog: type, message });
    onChange({ type, message, buttons: type === "alert" ? ["OK"] : ["OK", "Cancel"], defaultText: defaultPrompt });
  });
  session.on("Page.javascriptDialogClosed", () => {
    closedAt = Date.now();
    onChange();
  });
}
