// What error pages say, and what the pages that only look like them say.

const anyOf = (parts: string[], flags = "iu"): RegExp => new RegExp(parts.join("|"), flags);

const APOLOGY =
  "(?:(?:oo+ps|who+ps|uh[ -]oh|sorry|we're sorry|error|hoppla|ups|oups|oi|vaya|lo sentimos|désolé|упс)\\P{L}+)*";
const FAILURES = [
  "(?:but |(?:it )?looks like )?something(?:'s| has)? (?:went|gone) (?:\\p{L}+ )?wrong",
  "(?:an? )?(?:unexpected|unknown|unhandled|internal|fatal|critical|application|server|system|database|runtime) " +
    "(?:server |application |runtime )?(?:error|exception)(?=$|\\s*[^\\p{L}\\s]| (?:has )?occurr?ed)",
  "an (?:error|exception) (?:has )?occurr?ed|there (?:was|has been) an? (?:\\p{L}+ )?error",
  "(?:bad gateway|service (?:temporarily )?unavailable|gateway time-?out)(?! \\p{L})",
  "this page couldn't load|(?:the|this) (?:app|application|page) (?:has )?crashed",
  "the (?:website|site|server|application) (?:has )?encountered an? (?:\\p{L}+ )?error",
  "(?:es )?ist ein (?:\\p{L}+ )?fehler aufgetreten|ein (?:\\p{L}+ )?fehler ist aufgetreten|interner (?:server-?)?fehler",
  "(?:da ist )?etwas (?:ist )?schief ?ge(?:laufen|gangen)|(?:anwendungs|datenbank|server)fehler(?! \\p{L})",
  "une erreur (?:\\p{L}+ )?(?:est survenue|s'est produite)|erreur (?:interne|du serveur|serveur)|quelque chose s'est mal passé",
  "algo (?:salió|ha salido|ha ido) mal|(?:se ha producido|se produjo|ha ocurrido|ocurrió) un error|error (?:interno|del servidor|de la aplicación)",
  "algo (?:deu errado|correu mal)|ocorreu um erro|erro interno",
  "qualcosa è andato storto|si è verificato un errore|errore interno",
  "er is iets (?:mis|fout) ?gegaan|er ging iets mis|er is een (?:\\p{L}+ )?fout opgetreden|interne serverfout",
  "noe gikk galt|det (?:har )?oppst\\p{L}+ en (?:\\p{L}+ )?feil|intern serverfeil|något gick fel|ett fel (?:uppstod|har inträffat)",
  "noget gik galt|der opstod en fejl|jo(?:tain|kin) meni (?:pieleen|vikaan)|coś poszło nie tak|wystąpił (?:\\p{L}+ )?błąd",
  "что-то пошло не так|произошла (?:\\p{L}+ )?ошибка|внутренняя ошибка|bir şeyler (?:ters|yanlış) gitti|bir hata oluştu",
  ".{0,12}(?:エラー|問題)が発生しました|(?:内部)?サーバー(?:内部)?エラー|出错了|出了点问题|发生错误|發生錯誤|服务器(?:内部)?错误|系统错误",
  ".{0,10}(?:오류|문제)가 발생했습니다|حدث خطأ",
];

/** A line that begins by saying that the app has failed. It is matched against folded text. */
export const SAYS_FAILURE = new RegExp(`^\\P{L}*${APOLOGY}(?:${FAILURES.join("|")})`, "u");
/** A heading that needs a technical message under it to mean that the app has failed. */
export const BARE_ERROR =
  /^\P{L}*(error|exception|oops|whoops|fehler|erreur|erro|errore|fout|feil|ошибка|错误|エラー)?\P{L}*$/u;

/** The message of a database, a runtime or a server. */
export const TECHNICAL = anyOf(
  [
    "\\b(?:[a-z]\\w*\\.){0,8}(?:[A-Z]\\w*::){0,4}[A-Z]\\w{1,60}(?:Error|Exception)(?::| at | in | \\(|$)",
    "\\b(?:Fatal|Parse) error ?: |\\bUncaught Error: |\\bWarning ?: .{1,300} on line \\d|Traceback \\(most recent call last\\)|^panic: ",
    "\\bthread '.{1,40}' panicked at|^Error: .{1,300}\\bat .{1,200}:\\d+:\\d+|^\\*\\* \\(\\w[\\w.]+\\)|\\bActiveRecord::|\\bPG::",
    "SQLSTATE\\[|\\bORA-\\d{5}|\\bSQLITE_[A-Z]+|\\bER_[A-Z_]{6,}|\\bE(?:CONNREFUSED|CONNRESET|TIMEDOUT|NOENT)\\b",
    'You have an error in your SQL syntax|\\bno such (?:table|column): |\\brelation ".{1,80}" does not exist',
    "Access denied for user '|Too many connections|\\bdial tcp .{1,80}: |Cannot read propert(?:y|ies) .{0,40}?of (?:undefined|null)",
    "Error establishing a (?:database|Redis) connection|(?:[Cc]ould not|[Cc]an(?:no|')t|[Uu]nable to|[Ff]ailed to) connect to (?:the |local )?(?:database|MySQL|server: )",
    '[Dd]atabase connection (?:failed|error)|Minified React error|upstream connect error|\\{ ?"(?:error|message|detail)": ?"Internal [Ss]erver [Ee]rror',
    "Fehler beim Aufbau einer Datenbankverbindung|Erreur (?:lors de la|de) connexion à la base de données|Error al establecer una conexión con la base de datos",
  ],
  "u",
);

/** A frame of a stack trace, in JavaScript, Java, C#, Python, PHP, Ruby or Go. */
export const STACK_FRAME =
  /\bat \S.{0,200}?(?::\d+:\d+|\.\w{2,5}:(?:line )?\d+)|File ".{1,200}", line \d+|#\d+ (?:\S{1,200}\(\d+\)|\{main\})|\.rb:\d+:in |\.go:\d+|^(?:Stack trace|goroutine \d+)|\.php(?::| on line )\d+/;

/** What only a framework's own error or debug page says. */
export const FRAMEWORK_PAGE = anyOf([
  "You.re seeing this error because you have|Exception Type: .{1,2000}Exception Location:",
  "The debugger caught an exception in your WSGI application|Application Trace.{1,8}Framework Trace",
  "Server Error in '.{1,80}' Application|An unhandled exception occurred while processing the request",
  "This application has no explicit mapping for /error|Type Exception Report|Symfony Exception",
  "Environment & details: |Stack trace.{1,20}Context.{1,20}(?:Debug|Share|Flare)|Call Stack.{1,4000}(?:webpack-internal|node_modules)",
  "Unexpected Application Error!|\\[plugin:vite:|This screen is visible only in development|Uncaught runtime errors:",
  "This either means that the username and password information in your|Please contact the server administrator",
]);
/** The first words of such a page, where they are neither a failure nor a technical message. */
export const FRAMEWORK_HEADING =
  /^(Whitelabel Error Page|Server Error in |HTTP Status 5|An unhandled exception|Symfony Exception|Uncaught runtime|Failed to compile|\[plugin:|Action Controller|[\w.\\:]+(Error|Exception)\b|\w+ at \/)/;

/** What an error page adds to its message: advice, an apology, a reference or the small print. */
export const ADVICE =
  /try again|retry|reload|refresh|go back|home ?page|contact|support|administrator|sorry|apolog|notified|working on|looking into|(server|browser) (logs?|console)|check the logs|unable to complete your request|overloaded|request id|reference|digest|error (id|code)|©|copyright|nginx|apache|erneut|später|réessayer|inténtalo|intente|tente novamente|riprova|opnieuw|prøv igjen|försök igen/i;
/** A way out of an error page. */
export const WAY_OUT =
  /again|retry|reload|refresh|back|home|return|reset|restart|details|report|contact|support|copy|menu|(log|sign) ?out|erneut|neu laden|réessayer|reintentar|igjen/i;

/** A missing page, a refusal or a planned stop, which a sound app tells of too. */
export const DELIBERATE =
  /\b40[0134]\b|page (was |could )?not (be )?found|(can.?t|cannot|couldn.t|could not) (be )?f(ou|i)nd|(page|looking for) does(n.t| not) exist|nicht gefunden|introuvable|no encontrad|finnes ikke|maintenance|permission to|not authori[sz]ed|has expired|declined|is required|invalid (e-?mail|password|code|link|token|coupon)|incorrect|must (be|have|contain)|already (taken|exists|in use)|(with|in) your (submission|form|input)/i;
/** The title of a page whose subject is errors. */
export const ABOUT_ERRORS =
  /\b(logs?|log viewer|issues?|bugs?|tickets?|incidents?|errors|exceptions|crashes|docs?|documentation|guides?|troubleshoot\w*|faq|tutorial|examples?|samples?|preview|storybook|playground|console|output|build|jobs?|changelog|glossary|reference|how to|fix(ing)?|debugging|handling|understanding|explained)\b/i;
/** A sentence that explains an error, or a line of a tracker, a blog or a log. */
export const DISCUSSES =
  /\b(means|indicates|(occurs|happens|appears|(is )?(thrown|raised|returned|shown)) (when|if|because)|if you (see|get)|you (may|might|will) (see|get)|to fix|how to|for example|usually|caused by an?|(opened|reported|posted|written|commented|asked|filed) (by|on|this)|assigned to|assignees?|steps to reproduce|min read|(first|last) seen|\d+ (comments?|answers?|events))\b|^\W?\d[\d/:.TZ -]{7,}\W{0,3}(INFO|WARN|ERROR|DEBUG)/i;
/** The message of a server or a database, which no request that the browser held back can bring about. */
export const FROM_SERVER = /SQL|database|Traceback|(Fatal|Parse) error|\.(php|py|rb|java|go|cs)\b|Exception\b/;

export const HARMLESS =
  /ResizeObserver loop|^Script error\.?$|\bAbortError\b|play\(\) (request was interrupted|failed because)/;
