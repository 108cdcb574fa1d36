import type { ExactAction, ExactVerb } from "../../../src/core/action.js";
import type { Delivery, PerformOptions } from "../../../src/core/executor.js";
import { boxOf, centre } from "../../../src/core/geometry.js";
import { asDelivery, DELIVERED } from "../../shared/delivery.js";
import { aim } from "../../shared/touch/aim.js";
import type { TouchDevice } from "../../shared/touch/device.js";
import { TouchExecutor } from "../../shared/touch/executor.js";
import type { W3cClient } from "../../shared/w3c/client.js";
import { commandOf, deliveryOf } from "../command.js";
import type { AppiumMouse } from "./dialect.js";

/** With a mouse these would be drags, which select and move things. */
const FINGER_ONLY: ExactVerb[] = ["swipe", "reveal", "back"];

/** The touch executor with the driver's own commands, and on a desktop with a mouse in place of the finger. */
export class AppiumExecutor extends TouchExecutor {
  constructor(
    device: TouchDevice,
    private readonly client: W3cClient,
    private readonly mouse?: AppiumMouse,
  ) {
    super(device);
    const verbs: ExactVerb[] = [...this.capabilities.verbs, "native"];
    const onDesktop = {
      surface: "desktop",
      touch: false,
      userFiles: true,
      verbs: ["hover", ...verbs.filter((verb) => !FINGER_ONLY.includes(verb))],
    };
    Object.assign(this.capabilities, mouse ? onDesktop : { verbs });
  }

  override async perform(action: ExactAction, options: PerformOptions): Promise<Delivery> {
    if (action.verb === "native") {
      const { method, path, body } = commandOf(action);
      return deliveryOf(method, this.client.send(method, path, body));
    }
    const { mouse, tracker } = this;
    if (!mouse || !(action.verb === "press" || action.verb === "hover" || action.verb === "scroll"))
      return super.perform(action, options);
    try {
      const front = options.seen.nodes.find((node) => node.scrollable && node.visibility === "visible");
      const point = action.target
        ? await aim(tracker, action.target)
        : centre(front?.box ?? boxOf(options.seen.viewport));
      if (action.verb === "press") await mouse.click(point, action);
      else if (action.verb === "hover") await mouse.hover(point);
      else await mouse.scroll(point, { x: action.dx, y: action.dy });
      return DELIVERED;
    } catch (error) {
      return asDelivery(error);
    }
  }
}
