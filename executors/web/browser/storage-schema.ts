import { type ParseError, parse } from "jsonc-parser";
import { z } from "zod";

const items = z.array(z.object({ name: z.string(), value: z.string() }));

const cookie = z
  .object({
    name: z.string(),
    value: z.string(),
    url: z.string().optional(),
    domain: z.string().optional(),
    path: z.string().optional(),
    expires: z.number().optional(),
    httpOnly: z.boolean().optional(),
    secure: z.boolean().optional(),
    sameSite: z.enum(["Strict", "Lax", "None"]).optional(),
  })
  .refine(({ url, domain }) => url || domain, "it needs a domain or a url");

const origin = z.object({
  origin: z.url({ protocol: /^https?$/ }),
  localStorage: items.default([]),
  sessionStorage: items.optional(),
});

const schema = z
  .object({ cookies: z.array(cookie).optional(), origins: z.array(origin).optional() })
  .refine(({ cookies, origins }) => cookies || origins, "it has neither cookies nor origins")
  .transform(({ cookies = [], origins = [] }) => ({ cookies, origins }));

export type StorageState = z.infer<typeof schema>;

/** The message of what it throws never quotes the file, which holds a login. */
export function parseStorageState(text: string): StorageState {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new Error("it is not JSON");
  const { data, error } = schema.safeParse(json);
  if (data) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  throw new Error(path.length > 0 ? `${path.join(".")}: ${message}` : message);
}
