export { readReport, writeEvidence, writeReport } from "./files.js";
export { pickFinding, renderReport } from "./render.js";
export { summaryText } from "./summary.js";
export { inTriageOrder } from "./triage.js";
export { zipRun } from "./zip.js";
