// The executor of every phone and tablet. A platform brings its tools as a TouchDevice.
import type { ExactAction, ExactOf, ExactVerb } from "../../../src/core/action.js";
import type {
  Capabilities,
  CaptureOptions,
  Delivery,
  Executor,
  ObserveOptions,
  PerformOptions,
} from "../../../src/core/executor.js";
import type { Capture, Observation } from "../../../src/core/observation.js";
import type { AuditIssue } from "../../../src/core/paint-facts.js";
import type { QueryHandlers } from "../../../src/core/queries.js";
import { asDelivery, DELIVERED, intercepted, rejected, unsupported } from "../delivery.js";
import type { DeviceCommands, TouchDevice } from "./device.js";
import { answer, drag, press, swipe, swipeBack } from "./gestures.js";
import { captureOf } from "./picture.js";
import { hitAt, ScreenTracker, sameBox, type TouchScreen } from "./screen.js";
import { reveal, scroll } from "./scrolling.js";
import { key, set, type } from "./typing.js";

const GESTURES = { press, set, type, key, drag, swipe, scroll, reveal, dialog: answer, back: swipeBack };
type TouchVerb = keyof typeof GESTURES;
type Gesture<V extends TouchVerb> = (
  tracker: ScreenTracker,
  action: ExactOf<V>,
  options: PerformOptions,
) => Promise<Delivery | undefined>;
const handlers: { [V in TouchVerb]: Gesture<V> } = GESTURES;
const gestureFor = <V extends TouchVerb>(verb: V): Gesture<V> => handlers[verb];
const isTouch = (action: ExactAction): action is ExactOf<TouchVerb> => action.verb in GESTURES;

/** A tool that always reports success is trusted for this many presses after its input was last seen to arrive. */
const TRUSTED_PRESSES = 4;

const contentOf = ({ observation: { nodes, presence, dialog } }: TouchScreen): string =>
  JSON.stringify([presence, dialog, nodes.map(({ name, value, checked, box }) => [name, value, checked, box.y])]);

export class TouchExecutor implements Executor {
  readonly capabilities: Capabilities;
  readonly queries: QueryHandlers;
  protected readonly tracker: ScreenTracker;
  private closing: Promise<void> | undefined;
  /** How many of those presses are left, and the screen's content before the last input. */
  private trustedPresses = 0;
  private contentBeforeInput: string | undefined;

  constructor(private readonly device: TouchDevice) {
    this.tracker = new ScreenTracker(device);
    const verbs = Object.keys({ ...GESTURES, ...device.commands }) as ExactVerb[];
    this.capabilities = { surface: "mobile", verbs, touch: true, fullCapture: false, userFiles: false };
    this.queries = {
      ...device.queries,
      hit: async (point) => hitAt(await this.tracker.current(), point),
      source: async () => (await this.tracker.refresh()).state.source,
    };
    if (device.audit) this.queries.audit = () => this.audit();
  }

  get info() {
    return this.device.info;
  }

  async observe({ all }: ObserveOptions = {}): Promise<Observation> {
    const screen = await this.tracker.refresh();
    if (this.contentBeforeInput && !screen.observation.degenerate && this.contentBeforeInput !== contentOf(screen)) {
      this.trustedPresses = TRUSTED_PRESSES;
      this.contentBeforeInput = undefined;
    }
    const { observation } = screen;
    return all
      ? observation
      : { ...observation, nodes: observation.nodes.filter((node) => node.visibility !== "hidden") };
  }

  async capture({ clip }: CaptureOptions = {}): Promise<Capture> {
    const { observation } = await this.tracker.current();
    return captureOf(await this.device.screenshot(), observation, clip);
  }

  perform(action: ExactAction, options: PerformOptions): Promise<Delivery> {
    return (isTouch(action) ? this.touch(action, options) : this.command(action)).catch(asDelivery);
  }

  close(): Promise<void> {
    this.closing ??= this.device.close();
    return this.closing;
  }

  private async command(action: ExactAction): Promise<Delivery> {
    const command = this.device.commands[action.verb as keyof DeviceCommands] as
      | ((action: ExactAction) => Promise<Delivery | undefined>)
      | undefined;
    if (!command) throw unsupported(`This device has no ${action.verb}.`);
    this.contentBeforeInput = undefined;
    const delivery = await command(action);
    if (action.verb === "restart" || (action.verb === "app" && action.op === "terminate")) this.tracker.forget();
    return delivery ?? DELIVERED;
  }

  private async touch(action: ExactOf<TouchVerb>, options: PerformOptions): Promise<Delivery> {
    const screen = await this.tracker.current();
    const { presence, presenceDetail, dialog } = screen.observation;
    if (presence !== "running") {
      throw rejected(
        "foreground",
        `The app is not running in front. ${presenceDetail ?? ""}`.trim(),
        "Launch it again.",
      );
    }
    // What is beneath a system alert is blocked, so a press that has a handle can only reach the alert's own buttons.
    const answering = action.verb === "dialog" || (action.verb === "press" && action.target.handle !== undefined);
    if (dialog && !answering)
      throw intercepted("A system alert is over the app.", "Use dialog:accept or dialog:dismiss.");

    const backButton = action.verb === "back" && this.device.commands.back?.(action);
    const delivery = (await (backButton || gestureFor(action.verb)(this.tracker, action, options))) ?? DELIVERED;
    this.contentBeforeInput = contentOf(screen);
    const { unverifiedTool } = this.device.input;
    if (!unverifiedTool || action.verb !== "press" || delivery.status !== "delivered" || this.trustedPresses-- > 0)
      return delivery;
    const detail = `${unverifiedTool} reports success even when the device drops input, and none has been seen to arrive lately.`;
    return { status: "unknown", detail };
  }

  private async audit(): Promise<AuditIssue[]> {
    const { nodes } = (await this.tracker.current()).observation;
    return ((await this.device.audit?.()) ?? []).map(({ box, ...issue }) => {
      const node = box && nodes.findLast((each) => sameBox(each.box, box));
      const element = node && { handle: node.handle, role: node.role, name: node.name, box: node.box };
      return { ...issue, element: element ?? (box && { role: "generic", name: "", box }) };
    });
  }
}
