import { offer } from "../dom/shared.js";
import { routes } from "../source/routes.js";
import { rendered, sources } from "../source/sources.js";

offer("source", { sources, rendered, routes, address: () => location.href });
