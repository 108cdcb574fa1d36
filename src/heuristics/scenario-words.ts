// What the scenario checks read from labels and messages. A missing word leaves a property untried or undecided.
import { labelled, startingWith } from "./label-words.js";

export const saysSuccess = startingWith(`
  success, saved, created, added, updated, submitted, sent\\b, posted, published, booked, scheduled, confirmed, thank
  received, recorded, placed, registered, subscribed, gespeichert, erfolgreich, enregistré, guardad, lagret, 成功`);

export const saysFailure = startingWith(`
  error, fail, invalid, incorrect, wrong, required, missing, must, can only, cannot, can't, could ?n, unable, not\\b, \\w+n't, nothing, denied
  please (enter|fill|select|choose|provide|add|check|use|try), try again, already, too (short|long|many), at least, problem, sorry
  oops, unavailable, offline, retry, unsaved, valid\\b, fehler, ungültig, nicht, erreur, invalide, inválid, feil, ugyldig, 错误, 失败, エラー`);

export const offersUndo = startingWith(`
  undo, restore, revert, moved to, trash, bin$, recycle, rückgängig, annuler, deshacer, angre, 撤销, 元に戻す`);

/** The label of a control, or the name of its icon. */
export const deletes = labelled("delete, destroy, trash, löschen, supprimer, eliminar, slett, 删除, 削除");
export const removes = labelled("remove, [×✕✖]$, entfernen, fjern");
export const edits = labelled(
  "edit, rename, pencil, pen, square-pen, bearbeiten, modifier, editar, rediger, 编辑, 編集",
);
export const cancels = labelled("cancel, discard, abbrechen, annuler, cancelar, avbryt, 取消, キャンセル");
export const opensRowMenu = labelled("more, actions, options, menu, open menu, ellipsis, dots, three-dots, kebab");
export const goesOn = labelled("next, continue, proceed, review, weiter, suivant, siguiente, neste");
export const finishes = labelled("save, submit, create, publish, finish, confirm, place order, book");
export const goesBack = labelled("back, go back, arrow-left, zurück, retour, volver, tilbake, 返回, 戻る");
export const turnsPage = labelled(
  "next, older, load more, show more, go to next, chevron-right, weiter, suivant, siguiente",
);
export const picksDate = labelled("pick a date, pick date, select a date, select date, choose a date, choose date");

/** The button of a form that stores nothing. */
export const onlyShows = startingWith(`
  preview, calculat, convert, generat, check$, look ?up, track, search, find, filter, apply$, apply (filter|coupon|code), go$
  sign in, log ?in, reset, test, run`);

export const signsIn = labelled(
  "sign in, log in, login, anmelden, se connecter, iniciar sesión, logg inn, 登录, ログイン",
);

/** A login page that says this takes made-up credentials on purpose. */
export const takesAnyLogin = startingWith("any\\b, demo, mock, prototype, simulat");

/** Taking a row out of these loses nothing that was written. */
export const holdsChoices = startingWith(
  "cart, basket, bag$, wish, favo, bookmark, compar, notification, history, recent, trash",
);

export const holdsSettings = startingWith("settings, preferences, einstellungen, paramètres, ajustes, innstillinger");

/** A person does this once. */
export const appliesOnce = startingWith("apply$, apply (now|for), application, enrol, rsvp");

/** Records that people pick by their name, so that two of one name cannot be told apart. */
export const isPickedByName = startingWith(`
  categor, tag, label, view name, (new|create|custom|save) view, criteri, option, status, group, room, channel, folder, username`);

export const FIELD_WORDS = {
  optional: startingWith("optional, valgfri, facultatif, opcional"),
  email: startingWith("e-?mail, e-?post, correo, courriel"),
  phone: startingWith("phone, telephone, tel$, mobile$, mobile n, telefon"),
  url: startingWith("url, website, homepage, link$"),
  card: startingWith("^(credit |debit )?card ?number, cc-number"),
  date: startingWith("date, day$, deadline, due, check-? ?(in|out), arrival, departure, when$, datum, fecha"),
  /** "Email or username" takes either. */
  either: startingWith("or\\b, user"),
  neverNegative: startingWith(`
    price, cost, fees?\\b, amount, quantity, qty, salary, budget, rent\\b, age\\b, duration, capacity, guests, seats, attendees, servings
    pages, bedrooms, bathrooms, hours, minutes, number of, target amount, goal`),
  mayBeNegative: startingWith("negative, balance, adjust, change, offset, delta, refund, correction, unlimited, -1"),
  liesAhead: startingWith(
    "deadline, target date, event date, expir, travel date, move-? ?in, check-? ?in, arrival, departure, appointment, delivery, pick-? ?up, preferred date",
  ),
  /** Said of a form, in which a plain "Date" then lies ahead. */
  books: startingWith("^book$, ^book \\w, to book, booking, reserv, schedule, appointment"),
  /** Said of the heading of a dialog or a page, which is more often that of a list. */
  booksByHeading: startingWith("^book \\w, ^reserve, ^schedule \\w, ^(new|make an?) (booking|reservation|appointment)"),
  liesBehind: startingWith("birth, dob$, born, ^(date of )?completion( date)?$, (date )?completed( on| date)?$"),
  start: startingWith("start, begin, from\\b, check-? ?in, arrival, min"),
  end: startingWith("end(s|ing)?\\b, finish, until, to\\b, check-? ?out, departure, return, max"),
};

/** A number beside one of these goes up or down with nobody's doing. */
export const changesByItself = startingWith("ago, sec, min, hour, ms\\b, view, visit, online, watching, page\\b, step");

export const appliesFilter = labelled("apply, filter, search, go$, update, show results");

export const savesChanges = labelled("save, update, speichern, enregistrer, guardar, lagre, 保存");
