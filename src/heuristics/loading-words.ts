const VERBS =
  "loading|please wait|fetching|laster|laddar|indlæser|ladataan|lädt|laden|wird geladen|chargement|cargando|" +
  "carregando|caricamento|ładowanie|загрузка|yükleniyor|読み込み中|加载中|載入中|正在加载|로딩 ?중|불러오는 중";
/** The word alone, or with a few more and an ellipsis. "Loading dock" is a place. */
export const SAYS_LOADING = new RegExp(`^(?:${VERBS})(?:(?:,? [\\p{L}']+){0,4} ?(?:\\.{2,3}|…))?$`, "iu");
/** Such as "Loading plugins". It takes other signs to tell that from a place. */
export const MAY_SAY_LOADING = new RegExp(`^(?:${VERBS})(?: \\S+){1,4}$`, "iu");
/** A class or an id of a loading indicator. */
export const NAMES_A_LOADER = /load(er|ing)|progress|spinner|splash/i;
/** The title of a sample in a gallery of components. */
export const NAMES_A_SAMPLE =
  /\b(spinners?|loaders?|skeletons?|progress ?bars?|indeterminate|loading (state|style|indicator|overlay|button)s?)\b/i;

/** The state of a record, whose badge may have a spinner for its icon. */
export const NAMES_A_STATE = /^(pending|in[ -]progress|running|queued|ongoing|in review)$/i;
