import { offer } from "../dom/shared.js";
import { rendered, sources } from "../source/sources.js";

offer("source", { sources, rendered, address: () => location.href });
