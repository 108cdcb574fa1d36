// Firefox starts an HTML drag for WebDriver's pointer, and never moves or drops it. So the drag is played here.
import { elementAt } from "../dom/flat-tree.js";
import { listen } from "../watch/patch.js";

interface Drag {
  source: EventTarget;
  dataTransfer: DataTransfer;
  over?: Element;
  /** The element under the pointer has said that it takes the drop. */
  wanted?: boolean;
}

let drag: Drag | undefined;

/** Says whether the app cancelled the event. */
function tell(target: EventTarget | undefined, type: string, at: MouseEvent, dataTransfer: DataTransfer): boolean {
  const { clientX, clientY, screenX, screenY } = at;
  const init = { clientX, clientY, screenX, screenY, dataTransfer, bubbles: true, cancelable: true, composed: true };
  return target?.dispatchEvent(new DragEvent(type, init)) === false;
}

function follow(event: Event): void {
  if (!drag || !event.isTrusted || !(event instanceof MouseEvent)) return;
  // A page hears nothing of the pointer during a drag.
  event.stopImmediatePropagation();
  const { source, dataTransfer, over, wanted } = drag;
  if (event.type === "mouseup") {
    drag = undefined;
    if (wanted && dataTransfer.dropEffect === "none") dataTransfer.dropEffect = "move";
    tell(over, wanted ? "drop" : "dragleave", event, dataTransfer);
    tell(source, "dragend", event, dataTransfer);
  } else if (event.type === "mousemove") {
    tell(source, "drag", event, dataTransfer);
    drag.over = elementAt(event.clientX, event.clientY);
    if (drag.over !== over) {
      tell(drag.over, "dragenter", event, dataTransfer);
      tell(over, "dragleave", event, dataTransfer);
    }
    drag.wanted = tell(drag.over, "dragover", event, dataTransfer);
  }
}

function takeOverDrag(event: Event): void {
  const [source] = event.composedPath();
  if (!event.isTrusted || !(event instanceof DragEvent) || !source) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const dataTransfer = new DataTransfer();
  for (const type of ["text/plain", "text/uri-list"]) {
    const data = event.dataTransfer?.getData(type);
    if (data) dataTransfer.setData(type, data);
  }
  if (tell(source, "dragstart", event, dataTransfer)) return;
  drag = { source, dataTransfer };
  // Added only now, so that it comes after the listener that puts what follows down to the action.
  listen(window, "pointermove mousemove pointerup mouseup", follow);
}

export function playDrags(): void {
  if ("mozInnerScreenX" in window) listen(window, "dragstart", takeOverDrag, false);
}
