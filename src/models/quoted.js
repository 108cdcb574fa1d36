/** Lines that hold text from an app, fenced as data. No text inside can close the fence or open another. */
export function quotedData(tag, lines) {
    return `<${tag}>\n${lines.join("\n").replaceAll("<", "\\u003c")}\n</${tag}>`;
}
