import { offer, shared } from "../dom/shared.js";
import { insert, keepToThePage, news } from "../witness.js";

if (!shared.bundles.witness) keepToThePage();
offer("witness", { news, insert });
