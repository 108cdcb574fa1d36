/** The text that these steps enter. The app is not to blame for showing it. */
export function typedBy(actions) {
    const texts = actions.map((action) => (action.verb === "set" ? action.value : "text" in action && action.text));
    return [...new Set(texts.filter((text) => typeof text === "string"))];
}
