import { EngramError } from "../../errors.ts";
import { search } from "../../operations/search.ts";
import { storesToRead } from "../../store/stores.ts";
import { type Call, type CommandDefinition, lines, note, noteMissingProject, present } from "../command.ts";
import { entryLine } from "../entry-lines.ts";
import { allFlag, asOfFlag, lookupScopeFlag, numberFlag, offsetFlag, tagFilterFlag, typeFilterFlag } from "../flags.ts";
import type { Style } from "../style.ts";

type Input = Parameters<typeof search>[1];
type Result = Awaited<ReturnType<typeof search>>["results"][number];

const TEXT_RESULTS = 10;

export const command: CommandDefinition<Omit<Input, "query"> & { tag?: string[] }> = {
  declare: (command) =>
    command
      .argument("<query...>", 'words, "a phrase", prefix*, tag: title: type: body: alias:, AND, OR')
      // So that a flag can be searched for.
      .allowUnknownOption()
      .addOption(lookupScopeFlag())
      .addOption(asOfFlag())
      .addOption(typeFilterFlag())
      .addOption(tagFilterFlag())
      .addOption(allFlag())
      .addOption(
        numberFlag("-n, --limit <n>", `show at most this many; by default ${TEXT_RESULTS}, or all with --json`, 1),
      )
      .addOption(offsetFlag())
      .option("--explain", "show what each score is made of"),
  examples: [
    "engram search flaky upload test",
    "engram search 'tag:auth AND body:rotation'",
    "engram search -- git commit --no-verify",
  ],
  output: search.output,
  showsEntries: true,
  async run(call) {
    const { args, strayFlags, json, workspace } = call;
    const { tag, ...options } = call.options;
    if (args.length > 1 && strayFlags.length > 0) {
      throw new EngramError("usage", `unknown option '${strayFlags[0]}'`, "To search for it, put -- before the query.");
    }
    if (options.offset !== undefined && !json && !options.explain) {
      throw new EngramError("usage", "--offset needs --json or --explain.", "To see more, raise -n.");
    }
    const input: Input = { ...options, query: args.join(" "), tags: tag };
    if (json) return present(call, await search.unchecked(workspace, input), () => "");
    const grouped = options.scope === "all" && !options.explain && options.asOf === undefined;
    const scopes = grouped ? storesToRead(workspace, "all").map(({ scope }) => scope) : [options.scope];
    const said = new Set<string>();
    for (const scope of scopes)
      await presentText(call, { ...input, scope }, grouped ? `${scope} memory` : undefined, said);
    noteMissingProject(call);
  },
};

async function presentText(call: Call, input: Input, heading: string | undefined, said: Set<string>): Promise<void> {
  const page = await search.unchecked(call.workspace, { ...input, limit: input.limit ?? TEXT_RESULTS, preview: true });
  const warnings = page.warnings?.filter((warning) => !said.has(warning) && said.add(warning));
  await present(call, { ...page, warnings }, (style) => {
    const results = page.results.flatMap((result) => resultLines(result, style, input.scope === "all"));
    return lines(heading && results.length > 0 ? [style.faint(`${heading}:`), ...results] : results);
  });
  if (page.total === 0) note(call, heading ? `No matches in ${heading}.` : "No matches.");
  else if (page.nextOffset !== null) note(call, `${page.total - page.nextOffset} more. Raise -n to see them.`);
}

function resultLines(result: Result, style: Style, withScope: boolean): string[] {
  const { explanation, snippet, score } = result;
  const details = explanation
    ? [
        `${score.toFixed(3).padStart(7)}  total, by ${explanation.mode}`,
        ...explanation.contributions.map((part) =>
          `${part.score.toFixed(3).padStart(7)}  ${part.component} ${subjectOf(part)}`.trimEnd(),
        ),
      ]
    : snippet
      ? [snippet]
      : [];
  return [entryLine(result, style, withScope), ...details.map((detail) => `    ${style.plain(detail)}`)];
}

function subjectOf({ field, token, similarity }: NonNullable<Result["explanation"]>["contributions"][number]): string {
  if (similarity !== undefined) return `(similarity ${similarity.toFixed(2)})`;
  return token === null ? "" : `${field}:${token}`;
}
