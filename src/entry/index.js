import { bindCommands } from "./library.js";
export { EXIT, ProofwalkError } from "../core/errors.js";
export { createProofwalk } from "./library.js";
/** Every command, as the CLI runs it: a plain target is opened and closed again, and a session lives in its helper. */
export const proofwalk = bindCommands({});
export default proofwalk;
export const { explore, report, merge, act, run, snapshot, capture, check, note, list, doctor, sessionOpen, sessionList, sessionClose, } = proofwalk;
