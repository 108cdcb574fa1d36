// What a label or a request's name says of its effect. A write is held unless something here or on the screen shows
// that it is harmless, so a missing word costs coverage, not data.
import { labelled, startingWith } from "./label-words.js";

const set = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** A button that shows something else, and stores nothing. */
export const showsMore = labelled(`
  show, view, see, more, load more, details, preview, expand, collapse, back, edit, next, prev, previous, first, last, older, newer
  page, go to page, sort, order by, filter, apply filter, search, find, per page, rows per page
  vis, neste, forrige, søk, anzeigen, mehr, weiter, zurück, suchen, voir, afficher, suivant, précédent, ver, mostrar, siguiente, anterior`);

export const reloads = (label: string): boolean => /^\P{L}*(refresh|reload|load)\P{L}*$|^[‹›«»<>←→]+$/iu.test(label);

export const addsToCart = startingWith(`
  add to cart, add to basket, add to bag, add to trolley, legg i, lägg i, læg i, in den warenkorb, in winkelwagen, ajouter au panier
  añadir al carrito, adicionar ao carrinho, aggiungi al carrello, do koszyka, в корзину, 加入购物车, カートに, 장바구니`);

const beginsCreating = labelled(`
  add, create, new, post, submit, comment, register, sign up, sign in, log in, login, join, continue, next, checkout, check out
  legg til, opprett, ny, registrer, logg inn, lägg till, skapa, hinzufügen, erstellen, anlegen, anmelden, registrieren, weiter
  ajouter, créer, s'inscrire, añadir, agregar, crear, adicionar, criar, добавить, создать, 添加, 新建, 创建, 追加, 作成, 登録, 추가`);

/** In some languages the verb comes last. */
export const creates = (label: string): boolean =>
  beginsCreating(label) ||
  /(\s(erstellen|anlegen|hinzufügen|toevoegen|aanmaken)|作成|追加|추가|생성)$/i.test(label.trim());

/** It sends a form, and does not say whether that makes something or changes it. */
export const saves = labelled(`
  save, ok, done, go, finish, lagre, spara, gem, speichern, opslaan, enregistrer, guardar, salvar, salva, сохранить, 保存, 저장`);

export const alters = startingWith(`
  updat, chang, renam, reset, close, reopen, archiv, merge, approv, reject, replac, overwrit, restor, enable, disable, lock
  oppdater, endre, uppdatera, ändra, aktualisier, änder, modifi, mettre à jour, actualiz, cambi, alterar, обнов, измен, 更新, 修改, 変更, 변경`);

/** A page whose forms hold what is stored already, even where their fields are empty. */
export const holdsSettings = startingWith(`
  edit, setting, preferenc, config, innstilling, einstellung, réglage, ajuste, 設定, 设置`);

export const namesCard = startingWith("card number, credit card, kortnummer, kartennummer, numéro de carte");

/** Only a form that replaces a password has to tell one from another. */
export const namesAnotherPassword = startingWith(
  "current, old, new, nåværende, nytt, aktuelle, neue, actuel, nouveau, actual, nueva",
);

/** A dialog's text that asks before doing something. */
export const asksFirst = startingWith(`
  are you sure, do you really, do you want, undone, permanent, irreversib, will be lost, er du sikker, är du säker, sind sie sicher
  wirklich, êtes-vous sûr, seguro, certeza, вы уверены, 确定要, 確定要, よろしい, 하시겠`);

/** Words in the name of an operation or at the end of a path, as in `deleteUser` and `/issues/7/close`. */
export const OPERATION_WORDS = {
  creates: set("create new"),
  destroys: set("delete del remove destroy drop purge wipe erase truncate trash discard revoke"),
  changes: set(`
    update save put patch rename move clear reset archive close reopen approve reject merge cancel enable disable toggle
    restore replace publish deploy mark complete lock unlock assign`),
  /** With one of these, `updateSearch` or `resetPage` changes the view only. */
  view: set("page pages filter filters sort search tab modal"),
  reads: set("get fetch search query find lookup autocomplete suggest preview validate"),
  /** These read only as a part of a longer name: `posts.list` does, and `POST /list` may replace the list. */
  readsInName: set("list count show by"),
  sensitive: set(`
    send mail notify broadcast invite sms pay payment charge purchase refund payout transfer password passwd
    auths ldap saml webhook webhooks`),
  signsIn: set("login signin signup sign register session sessions auth"),
  tracks: set("track tracking analytics telemetry metrics collect rum vitals beacon"),
  cart: set("cart basket bag"),
};

/** The parameters that name an operation. */
export const OPERATION_KEYS = set("method action _action op operation operationname cmd command intent do");

/** The parameters of a pager, a sort, a filter or a search. */
export const VIEW_PARAMETER =
  /^(page|per_?page|page_?(size|number|index)|offset|limit|cursor|start|length|draw|sort\w*|order(_?by)?|dir(ection)?|q|search\w*|filters?|tab)$/;

export const CSRF_PARAMETER = /csrf|xsrf|^_token$|^authenticity_token$|nonce/;
