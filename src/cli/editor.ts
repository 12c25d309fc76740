import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { LIMITS } from "../entry/fields.ts";
import { describeProblem } from "../entry/problem.ts";
import { EngramError } from "../errors.ts";
import { readSettings } from "../store/config.ts";
import { readTextFile } from "../store/read-file.ts";
import type { Workspace } from "../store/workspace.ts";
import { say } from "./output.ts";

/** Lets the user edit `start` and hands the result to `save`. If that fails, the draft stays on disk and they are told where. */
export async function withEditor<T>(
  workspace: Workspace,
  start: string,
  save: (text: string) => Promise<T>,
): Promise<T> {
  const isWindows = process.platform === "win32";
  const editor =
    readSettings(workspace).editor || process.env.VISUAL || process.env.EDITOR || (isWindows ? "notepad" : "vi");
  const folder = mkdtempSync(join(tmpdir(), "engram-draft-"));
  const draft = join(folder, "entry.md");
  writeFileSync(draft, start);
  let worthKeeping = true;
  try {
    // Through a shell, as git does, since the setting may hold arguments. The path travels in a variable and stays text.
    const command = `${editor} "${isWindows ? "%ENGRAM_DRAFT%" : "$ENGRAM_DRAFT"}"`;
    const { failed } = await execa(command, {
      shell: true,
      stdio: "inherit",
      reject: false,
      env: { ENGRAM_DRAFT: draft },
    });
    const file = readTextFile(draft, LIMITS.entryBytes);
    if (file && "code" in file) throw new EngramError("refused", `${describeProblem("The draft", file)}.`, file.hint);
    const text = file?.text ?? "";
    worthKeeping = text !== start && text.trim() !== "";
    if (failed)
      throw new EngramError(
        "refused",
        `The editor (${editor}) failed, so nothing was saved.`,
        "Choose one with `engram config set editor <command>`.",
      );
    if (text.trim() === "") throw new EngramError("refused", "The text is empty, so nothing was saved.");
    const result = await save(text);
    worthKeeping = false;
    return result;
  } finally {
    if (worthKeeping) say(`Your text is kept in ${draft}`);
    else rmSync(folder, { recursive: true, force: true });
  }
}
