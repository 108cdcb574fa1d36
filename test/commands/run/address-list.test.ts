import { expect, test } from "vitest";
import { parseAddressList } from "../../../src/commands/run/address-list.js";
import { startAddress } from "../../../src/commands/run/sitemap.js";

const starts = (text) => parseAddressList(text, "pages.csv").map((page) => startAddress(page, { target: "" }));
const [A, B] = ["https://shop.example/a", "https://shop.example/b?x=1"];

test.each([
  ["a header", `Adresse\r\n${A}\r\n${B}\r\n`],
  ["a header in small letters", `url\n${A}\n${B}`],
  [
    "title rows and empty rows",
    `Pages to check,,\nExported 12/31/2026,,\n,,\nName,URL,Hits\nA,${A},1\n,,\nB,${B},2\n\n`,
  ],
  ["an address in the title", `Site;https://shop.example/\nURL;Name\n${A};A\n${B};B`],
  ["quotes", `"${A}"\n "${B}" `],
  ["a second column", `${A},Alpha\n${B},Beta`],
  ["a second column in some rows", `${A}\tAlpha, the first\n${B}`],
  ["a second column that is empty", `${A},\n${B},`],
  ["semicolons and decimal commas", `${A};1,5\n${B};2,5`],
  ["the address in the last column", `1\tAlpha\t${A}\n2\tBeta\t${B}`],
  ["an empty first column", `,Side\n,${A}\n,${B}`],
  ["a cell of several lines", `Note,Side\n"one,\n""two""",${A}\nthree,${B}`],
  ["a sep= line", `sep=;\r\nName;Side\r\nA, a;${A}\r\nB;${B}`],
  ["no scheme", "shop.example/a\nlocalhost:3000/b?x=1"],
  ["other addresses in a named column", `Address,Type,Canonical\n${A},text/html,/c\n${B},text/html,/d`],
  ["a repeated header", `URL,Name\n${A},A\nURL,Name\n${B},B`],
  ["indents and old line ends", `\t${A}\r${B}\u00a0\r`],
])("a list with %s gives the starts of a clean one", (_, text) => {
  expect(starts(text)).toEqual(["/a", "/b?x=1"]);
});

test("a clean list keeps its commas, semicolons and relative paths", () => {
  const pages = ["docs/intro", "/list?ids=1,2", "/wiki/Paris,_Texas", "/map/@59.9,10.7", "/a;v=1", "about.html"];
  expect(starts(pages.join("\n"))).toEqual(pages);
  expect(starts('/list?ids=1,2\n/list?ids=3,4\n"/a,b"')).toEqual(["/list?ids=1,2", "/list?ids=3,4", "/a,b"]);
  expect(starts("www.shop.example\n//shop.example/a")).toEqual(["/", "/a"]);
});

test.each([
  ["/a\n\nTotal: 1", /line 3: "Total: 1" is no page/],
  ["about\n/a", /line 1: "about" is no page/],
  ["Name\nAlpha", /line 1: "Name" is no page/],
  ["URL,Name\n/a,A\nN/A,B", /line 3: "N\/A" is no page/],
  ["URL,Name\n/a,A\n,B", /line 3: "B" is no page/],
  ["/a\nann@shop.example", /line 2: .* is no page/],
  ["/a\n/b,Beta", /line 2: .* one address or several columns/],
  ["/a Alpha", /line 1: .* one address or several columns/],
  ["URL,Name\n/a,b,A", /line 2: it has more columns/],
  ["Old,New\n/a,/b\n/c,/d", /line 2: columns 1 and 2 both hold addresses/],
  ["/a\n/bl\ufffd", /line 2: .* not UTF-8/],
  ["/a\nhttps://", /line 2: .* not a valid address/],
  ['/a\n"/b\n/c', /Quote Not Closed/],
])("%j is refused", (text, message) => {
  expect(() => starts(text)).toThrow(message);
});
