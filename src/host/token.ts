import { createHash, timingSafeEqual } from "node:crypto";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Compares in constant time, whatever the lengths. */
export const isSameToken = (given: string, token: string): boolean => timingSafeEqual(digest(given), digest(token));
