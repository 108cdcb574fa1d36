export { variablesIn } from "../core/template.js";
