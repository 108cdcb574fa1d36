// What an address, a status or an error message says of a request.

export const LOOKS_ONLY = /\.(css|woff2?|ttf|otf|eot|png|jpe?g|gif|webp|avif|svg|ico|mp4|webm)([?#]|$)|\/\/fonts\./i;
export const DRAWN = /^(image|font|stylesheet|media|ping|cspviolationreport)$/;
export const WIDGET =
  /\b((live)?chat-?widget|livechat|intercom|crisp|tawk|drift|zdassets|ads|adsbygoogle|pixel|fbevents)\b/i;
export const MEASURES_VISITS = /analytics|googletagmanager|doubleclick|plausible|hotjar|sentry|segment\.|matomo/i;

/** What a browser asks for on its own account. */
export const UNASKED = /\/(favicon[\w.-]*|apple-touch-icon[\w.-]*)$|\.map$|\/\.well-known\//;
export const GIVEN_UP = /abort|cancel|blocked_by_client/i;
export const REFUSALS = new Set([400, 401, 402, 403, 409, 412, 422, 423, 428, 429]);

export const NO_REPLY =
  /failed to fetch|network ?error|load failed|failed to load|loading (css )?chunk|dynamically imported/i;
export const NAMES_A_FILE =
  /chunk|import|module|script|style|font|image|source|sdk|\.js\b|https?:|A network error occurred/i;
/** What the engine throws when code goes on without the data of a reply. */
export const NO_DATA =
  /\b(undefined|null)\b|JSON|not iterable|\.(json|text|map|forEach|filter|find|reduce|slice)\b.* not a function|Invalid time/;
export const THROWN_BY_ENGINE = /^(Type|Reference|Range|Syntax)Error\b/;
export const MISSING_NAME =
  /(\S+) is not (?:defined|a function|a constructor)|can't find variable: (\S+)|requires (jquery)/i;
/** The app's own code, or several libraries in one file, which may define any name. */
export const BUNDLE =
  /\b(app|application|main|index|bundle|vendors?|chunk|runtime|common|libs?|sdk|scripts?|utils?|helpers?)\b/i;
/** Libraries take a capital, a sign or a few letters for their global: `Chart`, `$`, `d3`. */
export const LIBRARY_GLOBAL = /^([A-Z$_]|jQuery|\w{1,3}$)/;
