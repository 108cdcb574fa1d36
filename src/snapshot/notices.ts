// The usual words of a page that stands in for the one that was asked for. They only add to the comparison in
// same-place.ts, which needs no words where the earlier screen had content to lose.

const anyOf = (...phrases: string[]): RegExp => new RegExp(`(?<![a-z])(${phrases.join("|")})(?![a-z])`);

const NOTICES = {
  "a login form": anyOf(
    "(sign|log)[ _-]?(in|on)|session (has )?(expired|ended)|(signed|logged) out|unauthori[sz]ed|forbidden",
    "access denied|not (have permission|authori[sz]ed)|anmelden|se connecter|iniciar sesión|logg inn",
  ),
  "a not-found page": anyOf(
    "not found|(not|n't) (be found|find|exist)|no longer (exists|available)|no such|(has|was|been) (moved|removed)",
    "nicht gefunden|introuvable|no encontrad[ao]|(fant|finnes) ikke",
  ),
  "an error or maintenance page": anyOf(
    "went wrong|(an|application|server|database|unexpected|internal|fatal) error|^error|oops|bad gateway|try (again|later)",
    "(could not|couldn't|cannot|can't|failed to|unable to) (be )?(load|connect|fetch|reach|show|display)(ed|n)?",
    "unavailable|too many requests|maintenance|be (right )?back|back (soon|shortly)|coming soon|under construction",
    "wartung\\w*|fehler|erreur|mantenimiento|vedlikehold",
  ),
  "a consent wall": anyOf("cookies|consent|your privacy|accept (all|the terms|our terms)|(you are|you're) (a )?human"),
  "an empty state": anyOf(
    "^(there (are|is) |you have )?no (\\S+ ){0,2}(\\S+s|data|yet|found|here|to show)|nothing (here|to|found|yet)",
    "is empty|(not|n't) have any|(have not|haven't) .* yet|^(keine|aucune?|no hay|ingen)",
  ),
  "a page that is still loading": anyOf("^loading|please wait|just a moment"),
};

export type Notice = keyof typeof NOTICES;

/** A longer text is prose, which may speak of anything. */
const LONGEST = 160;

/** What a text, as `wording` gives it, would announce if it were all that a page had to say. */
export function noticesIn(text: string): Notice[] {
  return text.length > LONGEST ? [] : (Object.keys(NOTICES) as Notice[]).filter((name) => NOTICES[name].test(text));
}
