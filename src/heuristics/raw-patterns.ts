// What a program's insides look like when they reach the screen.

export interface RawPattern {
  sort: string;
  /** Completes "shows …, ". */
  means: string;
  pattern: RegExp;
  /** People write about this too, so it counts only where the words around it do not discuss it. */
  discussed?: boolean;
  /** A further test of the match, and of the sentence that it is in. */
  holds?(token: string, sentence: string): boolean;
}

const wordsIn = (text: string): number => text.split(/\s+/).length;

const KEY_WORDS =
  "title|subtitle|heading|header|label|button|btn|cta|placeholder|description|desc|message|msg|text|tooltip|hint|" +
  "caption|errors?|empty|submit|cancel|confirm|welcome|greeting|nav|menu|footer|common|i18n|actions|form";
const KEY_WORD = new RegExp(`(^|[._:-])(${KEY_WORDS})($|[._:-])`);
const FILE_OR_HOST =
  /^(www|com|org|net|io|java|android)\.|\.(com|org|net|io|dev|app|edu|gov|info|co|[a-z]{2}|example|test|local|[jt]sx?|json|html?|s?css|php|txt|pdf|png|jpe?g|gif|svg|xml|ya?ml|csv|docx?|xlsx?|zip|log|conf|ini|vue|java|exe|mp\d)$/i;

function isKey(token: string): boolean {
  const words = token.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
  const long = token.includes(".") || token.split("_").length >= 3;
  return long && KEY_WORD.test(words) && !FILE_OR_HOST.test(token) && !/^[A-Z][a-z]/.test(token);
}

/** "null" and "undefined" are words too. As a value, one stands alone or where a name or an amount would. */
function standsForValue(token: string, sentence: string): boolean {
  const asValue = `(^|[:,$€£#@(·|–-] ?|\\d ?/ ?|\\b(hello|hi|welcome|back|dear|by|from|${token}) )${token}($|[!.,)%/]| ?[·|–-]| ${token})`;
  if (new RegExp(asValue, "i").test(sentence)) return wordsIn(sentence) <= 14;
  return token === "undefined" ? wordsIn(sentence) <= 10 : /^null (items?|results?|px|kg)\b/.test(sentence);
}

/** The characters that Windows-1252 gives the bytes 80 to BF, with which UTF-8 continues a character. */
const TAIL = "[\\u0080-\\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]";
const MOJIBAKE = `(?<!\\p{Lu})Ã${TAIL}|Ã[\\u00a1-\\u00ba¼½¶]|Â[£§©®°±·«»]|â[€‚„†]${TAIL}|â€|ðŸ|ï»¿|ï¿½|(?:[ÐÑ]${TAIL}){2}|(?:[ã-é]${TAIL}{2}){2}|\\ufffd`;

export const RAW_PATTERNS: readonly RawPattern[] = [
  { sort: "object", means: "an object that was printed as text", pattern: /\[object [A-Z]\w+\]/, discussed: true },
  {
    sort: "error",
    means: "an error message meant for programmers",
    pattern:
      /Cannot read propert(?:y|ies) .{0,40}?of (?:undefined|null)|\b(?:Type|Reference|Syntax)Error: |Traceback \(most recent call last\)|\b(?:Warning|Notice|Fatal error): .{1,200} on line \d+/,
    discussed: true,
  },
  {
    sort: "number",
    means: "a calculation that failed",
    pattern: /(?<![\p{L}_.])NaN(?=$|[^\p{L}_]|(?:px|kg|km|[dhms]|[KMG]B)\b)|[$€£¥]-?Infinity|\bInfinity ?%/u,
    discussed: true,
    holds: (_, sentence) => wordsIn(sentence) <= 16 || /[$€£¥]NaN|NaN ?[%€]/.test(sentence),
  },
  { sort: "date", means: "a date that could not be read", pattern: /\bInvalid Date\b(?! [A-Z])/, discussed: true },
  {
    sort: "value",
    means: "a value that is missing",
    pattern: /(?<![\p{L}_.-])(?:undefined|null)(?![\p{L}_-])/u,
    discussed: true,
    holds: standsForValue,
  },
  {
    sort: "value",
    means: "a value that is missing",
    pattern: /\bOptional\(["\d].*?\)|\(null\)|<nil>/,
    discussed: true,
  },
  {
    sort: "fraction",
    means: "a number that was not rounded",
    pattern: /\d\.\d{0,6}(?:0{8,}[1-9]|9{8,}\d)\d?\b/,
    discussed: true,
    holds: (token, sentence) => token.length >= 13 && wordsIn(sentence) <= 8,
  },
  {
    sort: "template",
    means: "a template that was not filled in",
    pattern:
      /\{\{ ?[\w$][^{}]{0,60}\}\}|[$#%]\{[a-z_][\w.]{0,40}\}|<%=.{1,60}?%>|\{% ?\w.{0,60}?%\}|(?<![\w%/])%(?:\d\$)?[sd@](?![\w%])|(?<=^|\s)\{(?:\d|[a-z]\w{2,30})\}(?=$|[\s.,!?])/,
    discussed: true,
  },
  {
    sort: "key",
    means: "a translation key in place of its words",
    pattern: /translation missing: ?[\w.]+|\[missing ".+?" translation\]|\?\?\?[\w.]+\?\?\?|__MSG_\w+__/i,
    discussed: true,
  },
  {
    sort: "key",
    means: "a translation key in place of its words",
    pattern: /^[a-z][\w-]{1,40}(?:[.:][a-z][\w-]{1,40}){1,6}$|^[A-Z]{2,20}(?:_[A-Z]{2,20}){2,6}$/i,
    holds: (token, sentence) => token === sentence && isKey(token),
  },
  {
    sort: "markup",
    means: "markup that was escaped once too often",
    pattern:
      /&(?:amp|nbsp|quot|apos|[lg]t|[lr][sd]quo|[mn]dash|hellip|copy|euro|#\d{2,5}|#x[\da-f]{2,4});|<br ?\/?>|<(b|i|p|a|em|strong|span)\b[^<>]{0,200}>[^<>]{1,200}<\/\1>/,
    discussed: true,
  },
  {
    sort: "encoding",
    means: "text that was read in the wrong encoding",
    pattern: new RegExp(MOJIBAKE, "u"),
    discussed: true,
  },
];

/** Words with which a text speaks of a token, before it and after it. */
export const INTRODUCES =
  /(\b(use[sd]?|using|type|write|insert|returns?|returned|yields?|gives?|means?|called|like|such as|example|e\.g\.|becomes?|be|the|an?|or|not|is|are|was|about|of type|variables?|placeholders?|tags?|syntax|why|fix|fixed|fixing|handling|avoid)[:,]? |["'“‘`«])$/i;
export const EXPLAINS =
  /^(["'”’`»]| (is|are|means|stands|values?|behaviou?r|hypothesis|pointer|checks?|errors?|or|vs\.?|when|if|will|would|to insert|in (java|type)script|tags?|placeholders?|variables?|syntax|entity)\b)/i;
/** "Your total is NaN" states a result, as "the result is undefined" does not. */
export const STATES_A_RESULT = /^(\S+ ){1,4}(is|are) [$€£]?(NaN|Invalid Date|\[object|\{\{|\$\{)/;
/** A text with none of these can match no pattern, which spares nearly all of them the full search. */
export const WORTH_A_LOOK =
  /[{%<&?_\u00c2-\u00f0\ufffd]|NaN|null|undefined|Inval|Infin|\[|\w[.:]\w|Error|Optional|Traceback|on line/;

export const MONEY = /[$€£¥]|total|price|amount|balance/i;
