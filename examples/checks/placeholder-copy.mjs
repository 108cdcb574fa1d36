// A check of your own: no screen shows filler text. proofwalk.config.json, beside this file, names it.

const FILLER = /\b(lorem ipsum|TODO|TBD)\b/i;

/** @type {import("proofwalk").ScreenCheck} */
export default {
  kind: "placeholder-copy",
  sort: "screen",
  severity: "medium",
  means: "Filler text was left where real copy belongs.",
  exemptions: [{ name: "code-sample", means: "It is in a code sample or an editor." }],
  needs: ["texts"],

  // This sees only stored facts, so `proofwalk report` can run it on a run that was made before it was written.
  evaluate({ texts }) {
    return texts.flatMap((text) => {
      const filler = FILLER.exec(text.name)?.[0];
      if (!filler) return [];
      if (text.literal) return { status: "suppressed", exemption: "code-sample", example: text.name };
      return {
        status: "fail",
        element: text,
        summary: `The screen shows the filler text ${JSON.stringify(filler)}.`,
        expected: "real copy",
        // Failures with one key are one finding, on however many screens. Its id is made from the key.
        key: `${text.shape} ${filler.toLowerCase()}`,
      };
    });
  },

  // The end of the test that `proofwalk export --format playwright` writes for a finding.
  assert: ({ one }) => (one ? { last: [`await expect(${one}).not.toContainText(${FILLER});`] } : undefined),
};
