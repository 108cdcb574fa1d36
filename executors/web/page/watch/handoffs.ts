// Notices what an action does outside the document.
import { causeNow, doubt, enter, ownScope, startWork } from "./cause.js";
import { listen, patch, spy } from "./patch.js";

const COPIED = "copied to the clipboard";
const STORED = "it changed what the browser stores";

const tell = (what: string) => (): void => void ownScope()?.handoffs.add(what);

/** The system may refuse, so only a promise that is kept counts. */
function tellIfKept(owner: object | undefined, names: string, what: string): void {
  for (const name of names.split(" ")) {
    patch(owner, name, (proceed) => {
      const cause = causeNow();
      const promise = proceed() as Promise<unknown>;
      const finish = startWork("reply", "the system's answer");
      const resume = (): void => {
        finish();
        enter(cause);
      };
      return promise.finally(resume).then((value) => {
        tell(what)();
        return value;
      });
    });
  }
}

export function watchHandoffs(): void {
  tellIfKept(window.Clipboard?.prototype, "write writeText", COPIED);
  tellIfKept(Element.prototype, "requestFullscreen", "went to full screen");
  tellIfKept(Document.prototype, "exitFullscreen", "left full screen");
  listen(window, "copy cut", tell(COPIED));
  // The print dialog would hold the page still, with no way to answer it.
  patch(window, "print", tell("asked to print"));
  spy(Navigator.prototype, "share", tell("asked to share"));
  spy(window.SpeechSynthesis?.prototype, "speak", tell("asked to speak"));
  spy(window.AudioScheduledSourceNode?.prototype, "start", tell("played a sound"));
  spy(window.AudioBufferSourceNode?.prototype, "start", tell("played a sound"));
  spy(window.Notification, "requestPermission", tell("asked for permission to notify"));
  tellIfKept(HTMLMediaElement.prototype, "play", "started to play");
  spy(HTMLMediaElement.prototype, "pause", (media) => media.paused || tell("paused what was playing")());
  for (const { prototype } of [HTMLInputElement, HTMLSelectElement]) {
    spy(prototype, "showPicker", tell("opened the browser's own picker"));
  }
  spy(Storage.prototype, "setItem removeItem", (storage, [key, value]) => {
    if (storage.getItem(String(key)) !== (value === undefined ? null : String(value))) doubt(STORED);
  });
  spy(window.IDBObjectStore?.prototype, "add put delete clear", () => doubt(STORED));
  let workerDraws = false;
  spy(HTMLCanvasElement.prototype, "transferControlToOffscreen", () => (workerDraws = true));
  spy(Worker.prototype, "postMessage", () => workerDraws && doubt("a worker may have drawn on a canvas"));
}
