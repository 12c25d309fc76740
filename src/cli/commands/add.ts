import { formatSpec } from "../../anchors/anchor.ts";
import { anchorFlags } from "../../anchors/wording.ts";
import { add } from "../../operations/add.ts";
import { givenBody } from "../body-input.ts";
import { type CommandDefinition, note } from "../command.ts";
import { presentWrite } from "../entry-lines.ts";
import { declareFieldFlags } from "../field-flags.ts";
import { isInteractive } from "../prompt.ts";

export const command: CommandDefinition<Parameters<typeof add>[1] & { stdin?: boolean }> = {
  declare: (command) =>
    declareFieldFlags(command.argument("[body]", "Markdown; on a terminal, leave it out to open your editor")),
  examples: [
    'engram add --type decision --title "Use pnpm, not npm" --tags tooling "CI expects pnpm-lock.yaml."',
    "engram add --stdin < lesson.md    # the first line becomes the title",
  ],
  output: add.output,
  async run(call) {
    const { workspace, args } = call;
    const { stdin, ...input } = call.options;
    const body = await givenBody(args[0], stdin);
    const save = (text?: string) => add(workspace, { ...input, body: text });
    const opensEditor = body === undefined && isInteractive();
    const result = await (opensEditor ? (await import("../editor.ts")).withEditor(workspace, "", save) : save(body));
    await presentWrite(call, result, `${result.created ? "Added to" : "Already in"} ${result.entry.scope} memory`);
    if (result.suggestedAnchors.length === 0) return;
    const flags = anchorFlags([...(result.entry.anchors ?? []).map(formatSpec), ...result.suggestedAnchors]);
    note(call, `To have it flagged when the code that it names changes: engram edit ${result.entry.id} ${flags}`);
  },
};
