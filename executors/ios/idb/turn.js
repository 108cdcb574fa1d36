// idb's frames follow the interface, but its touches and hit tests stay in the hardware's portrait space, and nothing
// says which way the two are turned. A hit test shows it, without touching anything.
import { area, boxOf, centre, contains, encloses, } from "../../../src/core/geometry.js";
import { within } from "../../shared/native/element.js";
import { isLandscape } from "../../shared/touch/picture.js";
import { sameBox } from "../../shared/touch/view.js";
import { isPad, toPortrait } from "../display.js";
const MAX_PROBES = 4;
/** Undefined where no element tells the two ways apart. `hitTest` takes a point in portrait space. */
export async function findTurn(screen, tree, hitTest) {
    const landscape = isLandscape(screen);
    // Only an iPad is used upside down.
    if (!landscape && !isPad(screen))
        return 0;
    const turns = landscape ? [270, 90] : [0, 180];
    const probes = within(tree?.elements ?? [])
        .filter(({ children, box }) => children.length === 0 && area(box) > 100 && encloses(boxOf(screen), box))
        .map(({ box }) => box)
        .filter((box) => !contains(box, toPortrait(centre(box), screen, 180)));
    for (const box of probes.slice(0, MAX_PROBES)) {
        for (const turn of turns) {
            const found = await hitTest(toPortrait(centre(box), screen, turn));
            if (found && sameBox(found, box))
                return turn;
        }
    }
    return landscape ? undefined : 0;
}
