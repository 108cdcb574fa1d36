import { quote } from "../../core/text.js";
import { irreversibleIn } from "../../screen/risk.js";
import { altersWork, hidesWindow } from "./words.js";
/** The commands of a desktop app's menu bar. The items of one submenu are sampled, as rows are. */
export function menuOffers(menus, { policy, capabilities }) {
    const banOf = (path, disabled) => {
        const below = path.slice(1);
        if (!policy.allowDestructive && below.some((item) => irreversibleIn(item, capabilities)))
            return "irreversible";
        if (!policy.allowWrites && below.some(altersWork))
            return "writes";
        return disabled ? "disabled" : undefined;
    };
    return menus
        .filter(({ path }) => !path.some(hidesWindow))
        .map(({ path, disabled }) => ({
        key: `menu ${path.join("\n")}`,
        sort: /(…|\.\.\.)$/.test(path.at(-1) ?? "") ? "opener" : "command",
        label: `menu item ${quote(path.join(" > "))}`,
        words: path.join(" "),
        does: { verb: "menu", path },
        framing: true,
        kin: path.length > 2 ? [{ key: `menu ${path.slice(0, 2).join("\n")}`, samples: 2, telling: true }] : [],
        ban: banOf(path, disabled),
    }));
}
