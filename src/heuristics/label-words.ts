// What labels mean, in the languages that the scout knows a little of. A miss only changes the order of its work.
import { fold, foldWords } from "../core/text.js";

const list = (words: string): string =>
  words
    .trim()
    .split(/\s*[,\n]\s*/)
    .map(fold)
    .join("|");

/** Entries match at the start of a word, or anywhere in a script without spaces. */
export function startingWith(words: string): (text: string) => boolean {
  const pattern = new RegExp(`(?<![\\p{sc=Latin}\\p{sc=Cyrillic}])(?:${list(words)})`, "u");
  return (text) => pattern.test(foldWords(text));
}

/** The label is an entry, with at most a few more words after it. */
export function labelled(words: string): (text: string) => boolean {
  const pattern = new RegExp(`^\\P{L}*(?:${list(words)})(?:\\P{L}+\\p{L}+){0,3}\\P{L}*$`, "u");
  return (text) => text.length < 60 && pattern.test(fold(text));
}

const closes = labelled(`
  close, cancel, dismiss, back, go back, navigate up, done, not now, no thanks, skip, hide, got it, reset, clear
  lukk, avbryt, tilbake, ferdig, luk, annuller, tilbage, stäng, tillbaka, sulje, peruuta, schließen, abbrechen, zurück
  sluiten, annuleren, terug, fermer, annuler, retour, cerrar, cancelar, atrás, volver, fechar, voltar, chiudi, annulla
  indietro, zamknij, anuluj, wstecz, закрыть, отмена, назад, 关闭, 取消, 返回, 閉じる, キャンセル, 戻る, 닫기, 취소, 뒤로`);

/** It leads out of where the scout is, so it is kept for last, and tried first as a way back. */
export const leaves = (label: string): boolean => closes(label) || /^([×✕✖x‹←]|times)$/i.test(label.trim());

export const submits = startingWith(`
  save, submit, done, ok, next, continue, apply, add, create, search, go, sign in, sign up, log in, login, register
  lagre, neste, fortsett, søk, speichern, weiter, suchen, enregistrer, suivant, guardar, siguiente, 保存, 次へ, 下一步, 저장`);

/** The label begins with a word that sends a form. "Go to next month" does not. */
export const finishes = labelled(`
  save, submit, next, continue, apply, add, create, confirm, finish, post, publish, book, reserve, sign in, sign up, log in, register
  lagre, neste, speichern, weiter, enregistrer, suivant, guardar, siguiente, 保存, 次へ, 下一步, 저장`);

/** It puts something where another page will show it. */
export const adds = startingWith(`
  add, save, like, favo, bookmark, follow, legg, lägg, tilføj, lisää, hinzu, in den, toevoeg, ajout, añad, agreg, adicion
  aggiungi, dodaj, добав, в корзину, 加入, 添加, 追加, 入れる, 담기, 추가`);

/** It shows what has been put there. */
export const holds = startingWith(`
  cart, basket, bag, checkout, order, wish, favo, saved, handlekurv, kurv, kasse, varukorg, ostoskori, warenkorb, winkelwagen
  panier, carrito, cesta, carrinho, carrello, koszyk, корзин, 购物车, 購物車, カート, 장바구니`);

export const searches = startingWith(`
  search, find, filter, query, søk, søg, sök, hae, such, zoek, recherch, busca, pesquis, cerca, szukaj, поиск, 搜索, 検索, 검색`);

/** A box that must be ticked before a form is taken. */
export const consents = startingWith(`
  agree, accept, terms, consent, godta, vilkår, godkänn, akzeptier, agb, akkoord, j'accepte, acepto, aceito, accetto, 同意, 동의`);

/** A select's first option, which is no choice. */
const saysChoose = startingWith(`
  select, choose, pick, please, --, —, velg, vælg, välj, wähl, bitte, kies, choisi, sélection, seleccion, elige, 请选择, 選択, 선택`);
export const asksToChoose = (text: string): boolean => saysChoose(text) || /(\?|…|\.{3})$/.test(text);

/** On a desktop these put the window out of reach. */
export const hidesWindow = labelled(`
  minimize, minimise, maximize, maximise, zoom, full screen, fullscreen, enter full screen, hide, hide others
  menu bar, menubar, show menu bar, show menubar, toggle menu bar`);

/** On a desktop these alter the user's document, clipboard or folders. */
export const altersWork = labelled(`
  cut, copy, paste, undo, redo, clear, duplicate, insert, new folder, create folder, create new folder, convert, transpose, sort lines`);

/** The menus of a desktop app whose commands work on the user's document. */
export const editsDocument = labelled(`
  edit, format, insert, text, table, arrange, image, rediger, redigera, muokkaa, bearbeiten, bewerken, édition, edición
  editar, modifica, edycja, правка, 编辑, 編輯, 編集, 편집`);

export const sets = startingWith(
  "preferenc, settings, options, einstellung, innstilling, réglages, ajustes, 設定, 设置",
);

/** A message that turns a value down. */
export const refuses = startingWith(
  "required, invalid, must, should, please, at least, not valid, cannot, påkrevd, ugyldig, ungültig, erforderlich, obligatoi, inválid",
);

/** It leads to the next step of a wizard. */
export const goesForward = labelled(`
  next, continue, proceed, finish, start, get started, neste, fortsett, nästa, weiter, suivant, continuer, siguiente, continuar, 次へ, 下一步, 다음`);

export const edits = startingWith("edit, rename, pencil, square-pen, rediger, bearbeit, modifi, 编辑, 編集, 편집");

const namesTheme = startingWith("theme, dark mode, light mode, dark$, moon$, sun$, tema, thème, 主题, テーマ");
const putsOutOfUse = labelled(
  "hide, lock, disable, skjul, ausblenden, sperren, masquer, verrouiller, ocultar, bloquear",
);

/** It changes how the whole app looks, or puts a part of it out of use. */
export const isLastingSwitch = (label: string): boolean =>
  (label.length < 30 && namesTheme(label)) || putsOutOfUse(label);

/** The whole label puts away a tour or a notice. "Close issue" does more. */
export const dismisses = (label: string): boolean =>
  /^(close|times|[x×✕✖]|dismiss|skip|got it|not now|no thanks|lukk|schließen|fermer|cerrar)( tour)?!?$/i.test(
    label.trim(),
  );
