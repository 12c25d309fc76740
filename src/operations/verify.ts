import * as z from "zod/mini";
import { type Anchor, formatSpec, type Judgement } from "../anchors/anchor.ts";
import { describeJudgement } from "../anchors/wording.ts";
import { patchEntry } from "../entry/patch.ts";
import { EngramError } from "../errors.ts";
import { requireProject, storeOf } from "../store/stores.ts";
import { defineOperation } from "./operation.ts";
import { reviseEntry } from "./revise.ts";
import { entryResultSchema } from "./shapes.ts";

/** Records that a project entry is still true of today's code, by anchoring it to that code. */
export const verify = defineOperation({
  input: z.strictObject({ id: z.string() }),
  output: () =>
    z.extend(entryResultSchema(), { verified: z.array(z.string()).check(z.describe("The anchors that were stale.")) }),
  async run(workspace, { id }) {
    const { judgeAnchors } = await import("../anchors/judge.ts");
    let verified: string[] = [];
    const result = await reviseEntry(workspace, storeOf(workspace, "project"), id, async (_, { text, entry }) => {
      if (!entry.anchors?.length) {
        const hint = `Tie it to code: engram edit ${entry.id} --anchor <path#Symbol>`;
        throw new EngramError("refused", `${entry.id} has no anchors to verify.`, hint);
      }
      const judgements = await judgeAnchors(requireProject(workspace).root, entry.anchors);
      const anchors = judgements.map((judgement) => currentAnchor(judgement, entry.id));
      verified = anchors.filter((anchor, at) => anchor !== entry.anchors?.[at]).map(formatSpec);
      // A quote that has grown brings text from the code into the entry.
      const addsNoText = anchors.every(({ quote }, at) => quote === entry.anchors?.[at]?.quote);
      return { text: verified.length > 0 ? patchEntry(text, { anchors }) : text, addsNoText };
    });
    return { ...result, verified };
  },
});

function currentAnchor(judgement: Judgement, id: string): Anchor {
  const { anchor, verdict } = judgement;
  if (verdict.state === "fresh") return anchor;
  if (verdict.state !== "missing" && !verdict.twin) return verdict.current;
  throw new EngramError(
    "refused",
    `${id} was not verified, as ${describeJudgement(judgement)}.`,
    `Give its anchors anew (engram edit ${id} --anchor <path#Symbol>), or remove them with --clear-anchors.`,
  );
}
