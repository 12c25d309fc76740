import { STEP_NAMES } from "../../curate/step-names.ts";
import { EngramError } from "../../errors.ts";
import { curate } from "../../operations/curate.ts";
import type { Curation, GivenAnswer } from "../../operations/curation/shapes.ts";
import { counted } from "../../text/printable.ts";
import { type CommandDefinition, lines, note, present } from "../command.ts";
import { listFlag, numberFlag, writeScopeFlag } from "../flags.ts";
import { readStdin } from "../stdin.ts";
import type { Style } from "../style.ts";

const ANSWERS_BYTES = 4 * 2 ** 20;
const SHOWN_PER_STEP = 10;
const ENTRIES_SHOWN = 3;

export const command: CommandDefinition<Parameters<typeof curate>[1] & { stdin?: boolean }> = {
  declare: (command) =>
    command
      .option("--apply", "make the mechanical changes")
      .addOption(listFlag("--only <steps>", `any of ${STEP_NAMES.join(", ")}`, STEP_NAMES))
      .option("--stdin", "read answers to work items, as JSON")
      .addOption(
        numberFlag("-n, --limit <n>", "work items in --json, and findings shown for each step; by default 10", 1),
      )
      .addOption(writeScopeFlag()),
  examples: [
    "engram curate --apply",
    "engram curate --only duplicates,contradictions --json",
    "engram curate --stdin < answers.json",
  ],
  output: curate.output,
  async run(call) {
    const { stdin, ...input } = call.options;
    const answers = stdin ? parseAnswers(await readStdin(ANSWERS_BYTES)) : undefined;
    const result = await curate(call.workspace, { ...input, answers });
    await present(call, result, (style) => render(result, input.limit ?? SHOWN_PER_STEP, style));
    const total = (kind: "mechanical" | "judgement"): number =>
      result.counts.reduce((sum, count) => sum + count[kind], 0);
    if (total("mechanical") > 0)
      note(call, `To make ${counted(total("mechanical"), "mechanical change")}, add --apply.`);
    if (total("judgement") > 0)
      note(call, `${counted(total("judgement"), "question")} for you or your agent. --json gives them as work items.`);
    if (total("mechanical") + total("judgement") === 0) note(call, "Nothing is left to curate.");
  },
};

/** The operation checks their shape. */
function parseAnswers(text: string): GivenAnswer[] {
  const hint = 'Send a list such as [{"item": "…", "action": "dismiss"}].';
  try {
    const parsed = JSON.parse(text);
    return [parsed?.answers ?? parsed].flat();
  } catch (cause) {
    throw new EngramError("usage", `Standard input is not JSON: ${(cause as Error).message}.`, hint);
  }
}

function render({ applied, counts, findings }: Curation, most: number, style: Style): string {
  const section = (heading: string, shown: Curation["findings"], total: number): string[] => {
    const rest = total - Math.min(most, shown.length);
    return [
      style.strong(heading),
      ...shown
        .slice(0, most)
        .flatMap(({ mechanical, message, entries }) => [
          `  ${mechanical ? "*" : "?"} ${style.plain(message)}`,
          ...entries
            .slice(0, ENTRIES_SHOWN)
            .map(({ shortId, title }) => `      ${style.id(shortId)}  ${style.plain(title)}`),
        ]),
      ...(rest > 0 ? [style.faint(`  and ${rest} more`)] : []),
    ];
  };
  return lines([
    ...(applied.length > 0 ? section(`done: ${applied.length}`, applied, applied.length) : []),
    ...counts.flatMap(({ step, mechanical, judgement }) => {
      const kinds = [mechanical > 0 && `${mechanical} mechanical`, judgement > 0 && `${judgement} to judge`].filter(
        Boolean,
      );
      const own = findings.filter((finding) => finding.step === step);
      return kinds.length > 0 ? section(`${step}: ${kinds.join(", ")}`, own, mechanical + judgement) : [];
    }),
  ]);
}
