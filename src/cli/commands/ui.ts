import { join, resolve } from "node:path";
import { Option } from "commander";
import * as z from "zod/mini";
import { EngramError } from "../../errors.ts";
import { writeFileAtomic } from "../../store/atomic-file.ts";
import { counted } from "../../text/printable.ts";
import { type Call, type CommandDefinition, note, present } from "../command.ts";
import { numberFlag } from "../flags.ts";
import { packageFolder } from "../package-folder.ts";

const HIGHEST_PORT = 65_535;

export const command: CommandDefinition<{ port?: number; export?: string }> = {
  declare: (command) =>
    command
      .addOption(numberFlag("--port <n>", "listen on this port; by default a free one", 0))
      .addOption(new Option("--export <file>", "write project memory as one read-only HTML file").conflicts("port")),
  examples: ["engram ui", "engram ui --export site.html"],
  output: () =>
    z.object({
      url: z.optional(z.string()),
      file: z.optional(z.string()),
      entries: z.optional(z.int()),
      warnings: z.array(z.string()),
    }),
  async run(call) {
    const { port = 0, export: file } = call.options;
    const assets = join(packageFolder(), "dist", "ui");
    if (file !== undefined) return exportPage(call, assets, file);
    if (port > HIGHEST_PORT) throw new EngramError("usage", `--port must be at most ${HIGHEST_PORT}.`);
    const { servePage } = await import("../../ui/server.ts");
    const url = await servePage(call.workspace, assets, port);
    await present(call, { url, warnings: [] }, () => `${url}\n`);
    note(call, "Open that link in a browser. It works on this machine only, until you press Ctrl+C.");
  },
};

async function exportPage(call: Call, assets: string, file: string): Promise<void> {
  const { workspace } = call;
  if (!/\.html?$/i.test(file))
    throw new EngramError("usage", `"${file}" does not end in .html.`, "Name the file to write, such as site.html.");
  const { snapshot } = await import("../../operations/page/snapshot.ts");
  const { pageDocument } = await import("../../ui/document.ts");
  const { warnings, ...data } = await snapshot(workspace, {});
  const path = resolve(workspace.cwd, file);
  writeFileAtomic(path, pageDocument(assets, data).html);
  await present(call, { file: path, entries: data.entries.length, warnings }, () => "");
  note(call, `Wrote ${counted(data.entries.length, "project entry", "project entries")} to ${file}.`);
}
