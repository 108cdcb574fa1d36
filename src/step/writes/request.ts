// What a request says of itself: its method, the operation that it names, and its parameters.
import { parse } from "graphql/language/parser.js";
import type { OutgoingRequest } from "../../core/requests.js";
import { CSRF_PARAMETER, OPERATION_KEYS, OPERATION_WORDS, VIEW_PARAMETER } from "../../heuristics/write-words.js";

const MOST_PARAMETERS = 2000;
const MULTIPART_FIELD = /; name="([^"]*)"\r\n\r\n(.*)/g;
const RECORD_ID = /^(\d+|[\da-f-]{8,}|(?=.*\d)[\w-]{16,})$/i;
const WRITING_SQL = /^\s*(drop|delete|update|truncate|insert|alter)\s+\w+\s+\S/i;

type RequestParameter = [name: string, value: string];

export interface RequestFacts {
  /** With a `_method` override applied. */
  method: string;
  /** By its method or its GraphQL document, it changes nothing. */
  safe: boolean;
  /** It is a GraphQL mutation or SQL that writes, or it overrides its method as a link that posts does. */
  mutates: boolean;
  /** Its name or its parameters are those of a read. */
  reads: boolean;
  values: string[];
  /** The ids in its path. */
  pathIds: string[];
  endsInId: boolean;
  /** It holds the id of a record, in its path or in a parameter. */
  namesRecord: boolean;
  says(sort: keyof typeof OPERATION_WORDS): boolean;
}

function jsonIn(body: string): { query?: string } | undefined {
  try {
    return Object(JSON.parse(body));
  } catch {
    return undefined;
  }
}

function bodyParameters(body: string): RequestParameter[] {
  const json = jsonIn(body);
  if (body.startsWith("--"))
    return [...body.matchAll(MULTIPART_FIELD)].map(([, name = "", value = ""]) => [name, value]);
  if (!json) return /^\s*(query|mutation|\{)[^=]*\{/.test(body) ? [["query", body]] : [...new URLSearchParams(body)];
  const found: RequestParameter[] = [];
  const queue: [string, unknown][] = [["", json]];
  for (const [name, value] of queue) {
    if (typeof value !== "object" || value === null) found.push([name, String(value)]);
    else for (const [key, inner] of Object.entries(value)) queue.push([Array.isArray(value) ? name : key, inner]);
  }
  return found;
}

/** Undefined unless every operation of the request has a GraphQL document. One sent by its hash alone has none. */
function graphQlMutations(body: string, parameters: RequestParameter[]): string[] | undefined {
  const json = jsonIn(body);
  const documents = json
    ? [json].flat().map((operation) => operation?.query)
    : parameters.flatMap(([name, value]) => (name === "query" ? [value] : []));
  try {
    const fields = documents
      .flatMap((document) => parse(document ?? "", { noLocation: true }).definitions)
      .flatMap((each) => ("operation" in each && each.operation === "mutation" ? each.selectionSet.selections : []));
    return documents.length > 0 ? fields.map((field) => ("name" in field ? field.name.value : "")) : undefined;
  } catch {
    return undefined;
  }
}

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z]+/g) ?? [];

function namesARead(operation: string): boolean {
  const [verb = ""] = wordsOf(operation.replace(/\.(php|json|aspx?|do)$/, "").replace(/.*[./]/, ""));
  return (
    /[a-z]Query$/.test(operation) ||
    OPERATION_WORDS.reads.has(verb) ||
    (wordsOf(operation).length > 1 && OPERATION_WORDS.readsInName.has(verb))
  );
}

export function describeRequest({ method: sentAs, url, body = "", page }: OutgoingRequest): RequestFacts {
  const { pathname, searchParams } = new URL(url);
  const sent = bodyParameters(body);
  const parameters = [...searchParams, ...sent]
    .slice(0, MOST_PARAMETERS)
    .map(([name, value]): RequestParameter => [name.toLowerCase(), value]);
  const override = parameters.find(([name]) => name === "_method")?.[1].toUpperCase();
  const method = override ?? sentAs;
  const mutations = sentAs === "POST" ? graphQlMutations(body, sent) : undefined;

  const segments = pathname.split("/").filter(Boolean);
  const named = mutations ?? parameters.flatMap(([name, value]) => (OPERATION_KEYS.has(name) ? [value] : []));
  // Livewire posts everything to one path, and a server action to its page. Neither path names the operation.
  const livewire = sent.some(([name]) => name === "snapshot") && /"calls":\s*\[/.test(body);
  const toOwnPage = page !== undefined && URL.canParse(page) && new URL(page).pathname === pathname;
  const ending = segments.filter((segment) => !RECORD_ID.test(segment)).slice(-2);
  const path = livewire || toOwnPage || mutations ? [] : ending;
  const words = [...named, ...path].flatMap(wordsOf);
  const says: RequestFacts["says"] = (sort) => words.some((word) => OPERATION_WORDS[sort].has(word));

  // tRPC joins the operations of a batch with commas.
  const operations = named.length > 0 ? named : (path.at(-1)?.split(",") ?? []);
  const names = parameters.map(([name]) => name).filter((name) => !CSRF_PARAMETER.test(name));
  const namesReads = operations.length > 0 ? operations.every(namesARead) : livewire;
  const onlyView = names.length > 0 && names.every((name) => VIEW_PARAMETER.test(name));
  const values = parameters.map(([, value]) => value);
  const mutates = Boolean(override || mutations?.length) || values.some((value) => WRITING_SQL.test(value));
  const pathIds = segments.filter((segment) => RECORD_ID.test(segment));
  return {
    method,
    safe: /^(GET|HEAD|OPTIONS)$/.test(method) || (method === "POST" && mutations?.length === 0),
    mutates,
    reads: method === "POST" && !mutates && !says("destroys") && !says("changes") && (namesReads || onlyView),
    values,
    pathIds,
    endsInId: !toOwnPage && RECORD_ID.test(segments.at(-1) ?? ""),
    namesRecord:
      pathIds.length > 0 || parameters.some(([name, value]) => /(ids?|key|slug)(\[\])?$/.test(name) && value),
    says,
  };
}
