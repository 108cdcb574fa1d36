import { XMLParser } from "fast-xml-parser";
const NAMED = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
// Android writes an emoji as two references, one for each surrogate, and the parser's own decoding drops those.
function decode(text) {
    return text.replace(/&(?:#(\d{1,7})|#x([\da-f]{1,6})|(\w+));/gi, (whole, decimal, hex, name) => {
        if (name)
            return Object.hasOwn(NAMED, name) ? NAMED[name] : whole;
        const code = decimal ? Number(decimal) : Number.parseInt(hex, 16);
        return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
    });
}
const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    ignoreDeclaration: true,
    processEntities: false,
    trimValues: false,
    maxNestedTags: 1000,
    attributeValueProcessor: (_name, value) => decode(value),
});
function elementsOf(list) {
    return (Array.isArray(list) ? list : []).flatMap((entry) => {
        const tag = Object.keys(entry).find((key) => key !== ":@" && key !== "#text");
        const attributes = (entry[":@"] ?? {});
        return tag ? [{ tag, attributes, children: elementsOf(entry[tag]) }] : [];
    });
}
/** The top elements of a document, or none if it is not XML. Text between elements is ignored. */
export function parseXml(xml) {
    try {
        return elementsOf(parser.parse(xml));
    }
    catch {
        return [];
    }
}
