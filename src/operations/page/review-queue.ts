import * as z from "zod/mini";
import { readCatalog } from "../../catalog/catalog.ts";
import { rowsWithId } from "../../catalog/ids.ts";
import { EngramError } from "../../errors.ts";
import { storesToRead } from "../../store/stores.ts";
import { defineOperation } from "../operation.ts";
import { review, reviewStore } from "../review.ts";
import { answersTo } from "../review-answers.ts";
import { writeScope } from "../shapes.ts";

/** The entries of `review` that something can be done about, each with its possible answers. */
export const reviewQueue = defineOperation({
  input: z.strictObject({}),
  output: () => {
    const answers = z.array(z.object({ label: z.string(), hint: z.string() }));
    return z.object({ results: z.array(z.extend(review.output().shape.results.def.element, { answers })) });
  },
  async run(workspace) {
    const { results } = await review(workspace, { scope: "all" });
    const items = results.map((item) => ({
      ...item,
      answers: answersTo(item).map(({ label, hint }) => ({ label, hint })),
    }));
    return { results: items.filter(({ answers }) => answers.length > 0) };
  },
});

/** Applies an answer, if it still is one: the page may have been open for hours. */
export const answerReview = defineOperation({
  input: z.strictObject({ id: z.string(), scope: writeScope(), label: z.string() }),
  output: () => z.object({ warnings: z.array(z.string()) }),
  async run(workspace, { id, scope, label }) {
    const [item] = await readCatalog(workspace, storesToRead(workspace, scope), (catalog) =>
      reviewStore(workspace, catalog, rowsWithId(catalog, id)),
    );
    const answer = item && answersTo(item).find((each) => each.label === label);
    if (!answer) throw new EngramError("refused", `"${label}" no longer applies to ${id}.`, "Reload the page.");
    const { warnings } = await answer.apply(workspace);
    return { warnings };
  },
});
