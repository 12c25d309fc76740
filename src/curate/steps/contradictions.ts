import { shorten } from "../../text/shorten.ts";
import type { Step } from "../step.ts";

const QUOTE_BYTES = 160;

export const contradictions: Step = {
  judgement: {
    ask: "Which is true today? Check the code if it can tell. Keep that one, or replace both. If you cannot tell, ask the user.",
    actions: ["keep", "replace", "link"],
    find: ({ pairs }) =>
      pairs.flatMap(({ rows, conflict }) => {
        if (!conflict) return [];
        const quotes = conflict.claims.map(({ text }) => `"${shorten(text, QUOTE_BYTES)}"`);
        return { rows, message: `they differ by ${conflict.by}: ${quotes.join(" against ")}` };
      }),
  },
};
