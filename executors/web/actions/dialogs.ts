// What the browser puts around a page: dialogs and file choosers.

import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { ExactOf } from "../../../src/core/action.js";
import { usageError } from "../../../src/core/errors.js";
import type { Delivery } from "../../../src/core/executor.js";
import { sampleFile } from "../../../src/core/sample-files.js";
import { quote } from "../../../src/core/text.js";
import type { CdpApp } from "../app.js";
import type { FrameDocument } from "../browser/frames.js";
import { unfit } from "../messages.js";
import { type Interaction, wasSent } from "./interaction.js";
import { approach, usesFinger } from "./pointer.js";

const CHOOSER_MS = 2000;

export async function dialog(interaction: Interaction<CdpApp>, { answer, text }: ExactOf<"dialog">): Promise<Delivery> {
  const { tab } = interaction;
  const open = tab.dialog;
  if (!open) return { status: "not_delivered", detail: "no dialog is open" };
  interaction.resume();
  interaction.sent = true;
  const accept = answer === "accept";
  await tab.session.send("Page.handleJavaScriptDialog", { accept, promptText: text ?? open.defaultText });
  await tab.until(() => tab.dialog !== open, CHOOSER_MS);
  if (open.type === "beforeunload") tab.leavingSince = accept ? Date.now() : undefined;
  const delivery = await interaction.finish(true);
  // The next dialog may say just what this one said.
  return wasSent(delivery) && tab.dialog ? { ...delivery, confirmed: "the dialog was answered" } : delivery;
}

type FileInput = { handle: string; multiple: boolean } | null;

export function filesToUpload(given: string[]): string[] {
  const files = given.map((file) => sampleFile(file)?.path ?? resolve(file));
  const missing = files.find((file) => !statSync(file, { throwIfNoEntry: false }));
  if (missing) throw usageError(`${missing} does not exist. Name a file to upload.`);
  return files;
}

export async function upload(
  interaction: Interaction<CdpApp>,
  { files: given, target }: ExactOf<"upload">,
): Promise<Delivery> {
  const files = filesToUpload(given);
  if (!interaction.context.browser.folder)
    return unfit("a remote browser cannot read this machine's files", "Leave out --connect.");
  const { tab } = interaction;
  const holder = target?.handle ? tab.reader.holderOf(target.handle) : tab.reader.documents[0];
  const direct = target ? target.handle : !tab.chooser;
  const input = direct ? await holder?.call<FileInput>("core", "fileInputOf", target?.handle ?? null) : undefined;
  if (!input && target) {
    const aimed = await approach(interaction, target, usesFinger(interaction));
    if (aimed.status !== "clear") return aimed;
    tab.chooser = undefined;
    await interaction.input.click(aimed.point);
    await tab.until(() => tab.chooser || tab.dialog, CHOOSER_MS);
  }
  const { chooser } = tab;
  const receiver = input ?? chooser;
  if (!receiver) {
    const detail = target ? "it was pressed, and opened no file chooser" : "no file chooser is open";
    return { status: "not_delivered", detail, hint: "Name the file field, or the button that opens its chooser." };
  }
  if (files.length > 1 && !receiver.multiple) return unfit("the field takes one file only");
  await interaction.expect("none");
  tab.chooser = undefined;
  interaction.sent = true;
  if (input) {
    const link = holder?.link as FrameDocument;
    await link.withElement(input.handle, (session, objectId) =>
      session.send("DOM.setFileInputFiles", { files, objectId }),
    );
  } else if (chooser) {
    await tab.bound(chooser.session.send("DOM.setFileInputFiles", { files, backendNodeId: chooser.backendNodeId }));
  }
  const delivery = await interaction.finish();
  const confirmed = `the field was given ${files.map((file) => quote(basename(file))).join(", ")}`;
  return wasSent(delivery) ? { ...delivery, confirmed } : delivery;
}
