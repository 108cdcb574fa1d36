// Plausible values for fields. Addresses and numbers are those set aside for examples and tests.
import type { UiNode } from "../../core/observation.js";
import { startingWith } from "../../heuristics/label-words.js";
import { sampleOf } from "./pattern-sample.js";

const DAY_MS = 86_400_000;
/** Stands for the run's mark, by which its records are known. */
const MARK = "<mark>";
const SAMPLE = "Sample ";
const EMAIL = `${MARK}@example.com`;
const PHONE = "2025550143";
const SITE = "https://example.com/";
const PASSWORD = "Tr4il-Marker-92!";

/** The first that matches a field's label, name or autocomplete token gives its value, and one for a second try. */
const BY_LABEL = (
  [
    ["e-?mail, e-?post, correo, courriel, почт, 邮箱, メール, 이메일", EMAIL],
    ["phone, tel$, tel[^a-z], telep, telef, mobil, tlf, телефон, 电话, 手机, 電話, 전화", PHONE, `+1${PHONE}`],
    ["cvc, cvv, csc, security code", "123"],
    ["cc-exp-month, month, mm$", "12"],
    ["cc-exp-year, year, yyyy$", "2034", "1990"],
    ["expir, cc-exp, mm ?/ ?yy, utløp", "12/34", "12/2034"],
    ["name on, card ?holder, cc-name", "Robin Walker"],
    ["card, cc-number, kortn, karten", "4242424242424242", "4242 4242 4242 4242"],
    ["zip, post ?code, postal, postn, plz, postleit, cep, 邮编, 郵便, 우편", "10115", "0150"],
    ["coupon, promo, discount, voucher, rabatt, gutschein", "SAVE10"],
    ["otp, one-time, verification, pin$", "123456", "1234"],
    ["user, login, bruker, benutzer, usuario, 用户, ユーザー", MARK],
    ["first ?name, given, fornavn, förnamn, vorname, prénom", "Robin"],
    ["last ?name, family, surname, etternavn, efternamn, nachname, apellido", MARK, "Walker"],
    ["company, organi, firma, 会社, 公司", `${MARK} Works`, MARK],
    ["city, town, address-level2, poststed, sted, stadt, ort$, ville, ciudad, город, 城市", "Springfield"],
    ["state, province, region, address-level1", "Oregon", "OR"],
    ["country, land$, pays, país, 国", "Norway", "US"],
    ["url, link$, website, homepage, nettsted", SITE],
    ["address, street, adress, gate, straße, direcci, адрес, 地址, 住所, 주소", "12 Harbour Street"],
    ["full ?name, your name", `Robin ${MARK}`, "Robin Walker"],
    ["name, navn, namn, nom, nimi, имя, 姓名, 名前, 氏名, 이름", MARK, "Robin Walker"],
    ["birth, bday, fødsel, geburt", "1990-05-17", "05/17/1990"],
    ["date, dato, datum, fecha, дата, 日期, 日付", "2034-05-17", "05/17/2034"],
    ["age$, alder", "34"],
    ["quantity, qty, amount, price, count$, number, antall, beløp, anzahl, menge, cantidad, 数量", "2", "10"],
  ] as const
).map(([words, ...values]) => ({ matches: startingWith(words), values }));

/** The second of two fields that bound a range. */
const isUpperEnd = startingWith("end, until, to$, to date, due, deadline, return, check.?out, max, til$, bis$, fin$");

/** What lies ahead is tried first, and then today, which suits a record of the past too. */
function dateFor({ inputType, rules = {} }: UiNode, labels: string[], again: boolean): string | undefined {
  const isEnd = labels.some(isUpperEnd);
  const ahead = (again ? 0 : 14) + (isEnd ? 3 : 0);
  const moment = /birth|bday|dob/i.test(labels.join()) ? new Date("1990-05-17") : new Date(Date.now() + ahead * DAY_MS);
  const [day, time] = [moment.toISOString().slice(0, 10), isEnd ? "11:30" : "10:30"];
  const forms = { date: day, "datetime-local": `${day}T${time}`, month: day.slice(0, 7), time };
  const value = { ...forms, week: `${day.slice(0, 4)}-W50` }[inputType ?? ""];
  if (value && rules.min && value < rules.min) return rules.min;
  return value && rules.max && value > rules.max ? rules.max : value;
}

/** Within the field's range, on one of its steps, and not what it holds. */
function numberFor({ value, role, rules = {} }: UiNode, wanted: number): string {
  const read = (text: string | undefined, otherwise: number) => (text && Number.isFinite(+text) ? +text : otherwise);
  const slider = role === "slider";
  const [min, max] = [read(rules.min, slider ? 0 : -Infinity), read(rules.max, slider ? 100 : Infinity)];
  const step = read(rules.step, 1) || 1;
  const held = read(value, Number.NaN);
  const aim = slider
    ? min + (max - min) * (held > (min + max) / 2 ? 0.25 : 0.75)
    : Number.isNaN(held)
      ? wanted
      : held + step;
  const base = Number.isFinite(min) ? min : 0;
  const stepped = base + Math.floor((Math.min(max, Math.max(min, aim)) - base) / step + 1e-9) * step;
  return String(Number((stepped === held && held - step >= min ? held - step : stepped).toFixed(6)));
}

function fitted(text: string, { rules = {} }: UiNode): string {
  const filler = /^\d+$/.test(text) ? "1" : " and more";
  return text
    .padEnd(Math.min(rules.minLength ?? 0, 2000), filler)
    .slice(0, rules.maxLength || undefined)
    .replace(/ $/, "s");
}

/** The options of a poll, or the steps of a recipe, must differ. A second password or address must not. */
export function distinctFrom(value: string, field: UiNode, fields: readonly UiNode[]): string {
  const earlier = fields.filter((other) => other.handle !== field.handle && other.value?.startsWith(value));
  return earlier.length > 0 && value.startsWith(SAMPLE) ? fitted(`${value} ${earlier.length + 1}`, field) : value;
}

/** A valid-looking value for a field that takes text or a number. `again` asks for another, after one was refused. */
export function valueFor(field: UiNode, mark: string, again = false): string {
  const { inputType, placeholder = "", rules = {} } = field;
  const labels = [rules.autocomplete, field.name || field.description, rules.fieldName, field.id, placeholder].flatMap(
    (text) => text || [],
  );
  // A long text is prose, whatever its placeholder speaks of.
  const naming = field.multiline ? labels.filter((label) => label !== placeholder) : labels;
  const values = naming.map((label) => BY_LABEL.find(({ matches }) => matches(label))).find(Boolean)?.values;
  const known = again ? values?.at(-1) : values?.[0];
  const example = /^(?:e\.?g\.?|ex\.|f\.eks\.|z\.b\.|for example)[,: ]+(.+)$/i.exec(placeholder)?.[1];
  if (field.secure) return fitted(/^\d+$/.test(known ?? "") ? (known ?? "") : PASSWORD, field);
  if (inputType === "number" || field.role === "spinbutton" || field.role === "slider") {
    return numberFor(field, Number(example ?? placeholder) || (Number(known) || 2) * (labels.some(isUpperEnd) ? 5 : 1));
  }
  const typed = dateFor(field, labels, again) ?? { email: EMAIL, url: SITE, color: "#3366cc" }[inputType ?? ""];
  if (typed) return typed.replace(MARK, mark);
  if (/^https?:\/\//.test(placeholder) && !rules.pattern && !field.multiline) return SITE;
  const patterned = rules.pattern && !(again && known) ? sampleOf(rules.pattern) : undefined;
  const prose = field.multiline ? `A short note by ${MARK}, to try this form.` : SAMPLE + MARK;
  // An example that is a code or a number would not bear a word beside it.
  const likeExample = example && /^\p{L}+(,? |$)/u.test(example) ? `${example.split(", ")[0]} ${MARK}` : example;
  const text =
    patterned ?? ((!again && likeExample) || known) ?? (inputType === "tel" ? PHONE : again ? "12345" : prose);
  return fitted(text.replace(MARK, mark), field);
}
