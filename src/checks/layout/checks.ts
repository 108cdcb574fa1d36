import type { Kind } from "../../core/finding.js";
import { checksOf } from "../registry.js";
import type { LayoutCheck } from "./check.js";

export const CHECKS = checksOf("screen").filter((check): check is LayoutCheck => "propose" in check);

export const checkOf = (kind: Kind): LayoutCheck | undefined => CHECKS.find((check) => check.kind === kind);
