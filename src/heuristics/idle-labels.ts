// Labels of controls that rightly do nothing when there is nothing to undo, to fetch or to move to.
import { fold } from "../core/text.js";

const words = (list: string): Set<string> => new Set(list.split(" "));

const VERBS = words(
  "reset clear cancel undo redo refresh reload copy today first last prev previous top stop pause deselect unselect " +
    "decrease decrement zoom sort nullstill tøm avbryt oppdater kopier forrige zurücksetzen abbrechen aktualisieren " +
    "kopieren réinitialiser effacer annuler actualiser copier précédent restablecer limpiar cancelar actualizar " +
    "copiar anterior",
);
/** On a desktop a search without a match looks like no search at all, and help opens in another app. */
const DESKTOP_VERBS = words("find search next replace apply calculate help");
/** What such a verb may act on: the view, or what was entered in it. An order or a password is neither. */
const OBJECTS = words(
  "all the my this to by in out now back go scroll and filter filters search query form field fields input inputs " +
    "selection selected view zoom sort sorting change changes edit edits editing default defaults settings options " +
    "page list table results data feed status preview chart map layout columns date dates range value values text " +
    "completed done history log logs console output canvas cart basket timer counter stopwatch count quantity size " +
    "font volume game board score video audio playback animation slideshow link url address code snippet clipboard " +
    "id cw ccw alt left right arrow arrows contents topics " +
    "alle alt filtre søk skjema side valg lenke suche formular auswahl seite tout les le la filtres recherche " +
    "formulaire sélection lien todo todos los el filtro filtros búsqueda formulario selección página enlace",
);
const WHOLE_LABELS =
  /^((select|collapse|expand) all( \p{L}+)?|sort( \p{L}+)? by .+|(prev|previous) \p{L}+|(first|last) (\d+ )?(hour|day|week|month|year|slide|item|record)s?|[-−–‹«<←1]|(すべて|検索条件を|フィルターを|全部)?(リセット|クリア|コピー|重置|清除|刷新|复制)(全部|筛选|搜索|链接|页面)?)$/u;

export function isIdleLabel(label: string, { desktop = false } = {}): boolean {
  const folded = fold(label);
  if (WHOLE_LABELS.test(folded) || (desktop && folded === "=")) return true;
  // What stands in brackets is a count or a shortcut.
  const said: string[] = folded.replace(/\(.*?\)/g, "").match(/\p{L}+/gu) ?? [];
  const isVerb = (word: string): boolean => VERBS.has(word) || (desktop && DESKTOP_VERBS.has(word));
  if (WHOLE_LABELS.test(said.join(" "))) return true;
  return said.some(isVerb) && said.every((word) => isVerb(word) || OBJECTS.has(word));
}
