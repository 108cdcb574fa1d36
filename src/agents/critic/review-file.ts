// What `review` keeps between its calls, in the folder `review` of a run.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { codeOf, messageOf, ProofwalkError } from "../../core/errors.js";
import { cannotWrite } from "../../journal/folder.js";
import { refuseNewer } from "../../journal/read.js";

const question = z.object({
  type: z.enum(["defects", "second-look", "recheck"]),
  /** The screen, or for a recheck the finding. */
  subject: z.string(),
  text: z.string(),
  answer: z.unknown().optional(),
});
export type StoredQuestion = z.infer<typeof question>;

const fileSchema = z.object({
  schema_version: z.literal(1),
  /** The screens whose critique is in the journal. */
  judged: z.array(z.string()),
  /** Every question that has been handed out, by its id. Ids name files, so they hold no path. */
  questions: z.record(z.string().regex(/^\w[\w.-]*$/), question),
});

export class ReviewFile {
  readonly judged: Set<string>;
  readonly questions: Map<string, StoredQuestion>;
  private readonly folder: string;
  private readonly file: string;

  constructor(run: string, { fresh = false } = {}) {
    this.folder = join(run, "review");
    this.file = join(this.folder, "review.json");
    const stored = fresh ? undefined : this.read();
    this.judged = new Set(stored?.judged);
    this.questions = new Map(Object.entries(stored?.questions ?? {}));
  }

  pictureOf(id: string): string {
    return join(this.folder, `${id}.png`);
  }

  ask(id: string, asked: StoredQuestion, png: Buffer): void {
    this.write(() => writeFileSync(this.pictureOf(id), png));
    this.questions.set(id, asked);
  }

  save(): void {
    const stored = { schema_version: 1, judged: [...this.judged], questions: Object.fromEntries(this.questions) };
    this.write(() => writeFileAtomic.sync(this.file, JSON.stringify(stored)));
  }

  private read(): z.infer<typeof fileSchema> | undefined {
    try {
      const stored = JSON.parse(readFileSync(this.file, "utf8"));
      refuseNewer(stored, this.file);
      return fileSchema.parse(stored);
    } catch (error) {
      if (codeOf(error) === "ENOENT") return undefined;
      if (error instanceof ProofwalkError) throw error;
      const why = error instanceof z.ZodError ? "it is not a review's file" : messageOf(error);
      throw new ProofwalkError(`Cannot read ${this.file}: ${why}. Start the review anew with --again.`);
    }
  }

  private write(write: () => void): void {
    try {
      mkdirSync(this.folder, { recursive: true });
      write();
    } catch (error) {
      throw cannotWrite(this.folder, error);
    }
  }
}
