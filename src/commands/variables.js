import { Secrets } from "../core/secrets.js";
export function stringsIn(value) {
    if (typeof value === "string")
        return [value];
    return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
/** Every `{{NAME}}` anywhere in plain data. */
export const variablesIn = (value) => [...new Set(stringsIn(value).flatMap(Secrets.namesIn))];
