import { DAY_MS } from "../../entry/dates.ts";
import { lastDeliveries } from "../../store/usage.ts";
import type { Step } from "../step.ts";

const HALF_LIFE_DAYS = 30;
/** Three half-lives. */
const FADED = 1 / 8;

export const fading: Step = {
  judgement: {
    ask: "It is old, and no agent here has been given it lately. Archive it only if it is no longer true or useful.",
    actions: ["archive"],
    find({ catalog, rows, workspace, store }) {
      const delivered = lastDeliveries(workspace, store.scope);
      const idle = rows.flatMap((row) => {
        const { id, type, pinned, guard, task, updated, importance = 0 } = catalog.summary(row);
        if (type === "decision" || pinned || guard || task?.state === "open") return [];
        const days = (catalog.now - Math.max(Date.parse(updated), delivered.get(id) ?? 0)) / DAY_MS;
        const strength = (1 + importance) * 0.5 ** (days / HALF_LIFE_DAYS);
        return strength < FADED ? { row, days, strength } : [];
      });
      return idle
        .sort((a, b) => a.strength - b.strength)
        .map(({ row, days }) => ({
          rows: [row],
          message: `neither changed nor delivered in ${Math.floor(days)} days`,
        }));
    },
  },
};
