import { type Fields, fieldsOf, firstText, objectsOf, parseJson } from "../../text/json.ts";
import { withoutOwnText } from "../own-text.ts";

/** What the user or the agent said and did. Tool output has no place in it. */
export interface Turn {
  role: "user" | "assistant";
  text: string;
  time?: string;
  /** Files that the agent asked to write. */
  files?: string[];
  commands?: string[];
}

const SHELL_TOOL = /^(?:bash|powershell|shell|shell_command|exec|exec_command|run_shell_command)$/i;
const WRITING_TOOL = /^(?:write|edit|multiedit|notebookedit|write_file|replace)$/i;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
/** Hosts put their own text in the user's turn, in elements such as <system-reminder> and <hook_context>. */
const HOST_ELEMENT = /(?<!`)<([a-z]+(?:[-_][a-z]+){1,4})(?: [^<>\n]{0,200})?>/g;
const CLOSING_TAG = /<\/[a-z_-]+>/g;
const HOST_MESSAGE =
  /^(?:\[Request interrupted|# AGENTS\.md instructions|This session is being continued|Caveat: The messages|Stop hook feedback)/;
const ATTACHED_FILES = "--- Content from referenced files ---";

/** What a person typed, without what the host and engram added. */
export function typedText(text: string): string {
  const [own = ""] = withoutOwnText(text).split(ATTACHED_FILES, 1);
  const lastAt = new Map(Array.from(own.matchAll(CLOSING_TAG), ({ 0: tag, index }) => [tag, index]));
  let typed = "";
  let copied = 0;
  for (const { 1: name, index } of own.matchAll(HOST_ELEMENT)) {
    const closing = `</${name}>`;
    if (index < copied || index > (lastAt.get(closing) ?? -1)) continue;
    typed += own.slice(copied, index);
    copied = own.indexOf(closing, index) + closing.length;
  }
  typed = (typed + own.slice(copied)).trim();
  return HOST_MESSAGE.test(typed) ? "" : typed;
}

/** A copy to keep, since a slice of a string holds the whole of it in memory. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}

/** A message as Claude Code, Pi and OpenClaw hold it (`{role, content}`), or as OpenCode does (`{info, parts}`). */
export function turnOfMessage(message: unknown, time?: string): Turn | undefined {
  const { info, parts, content = parts, role = fieldsOf(info).role } = fieldsOf(message);
  if (role !== "user" && role !== "assistant") return undefined;
  const blocks = typeof content === "string" ? [{ text: content }] : objectsOf(content);
  const spoken = blocks.filter(
    (block) => /^(?:text)?$/i.test(firstText(block.type)) && !block.synthetic && !block.thought,
  );
  const said = spoken.map((block) => firstText(block.text)).join("\n\n");
  // `opencode run` puts quotes around an argument that has spaces.
  const text = parts && role === "user" ? said.replace(/^"([^"]*)"\s*$/, "$1") : said;
  const calls = role === "user" ? [] : blocks.filter((block) => /^tool(?:_use|Call)?$/.test(firstText(block.type)));
  const effects = calls.map(effectsOf);
  const files = effects.flatMap((effect) => effect.files);
  const commands = effects.flatMap((effect) => effect.commands);
  return text || calls.length > 0 ? { role, text, time, files, commands } : undefined;
}

function effectsOf(call: Fields): { files: string[]; commands: string[] } {
  const name = firstText(call.name, call.tool);
  const given = call.input ?? call.arguments ?? call.args ?? fieldsOf(call.state).input;
  const input = fieldsOf(typeof given === "string" ? (parseJson(given) ?? { input: given }) : given);
  const line = input.command ?? input.cmd;
  const command = Array.isArray(line)
    ? (/^-\w*c$/.test(firstText(line[1])) ? line.slice(2) : line).join(" ")
    : firstText(line);
  const patch = firstText(input.input, input.patchText, input.patch, command);
  if (/patch/i.test(name) || (SHELL_TOOL.test(name) && patch.includes("*** Begin Patch"))) {
    return { files: Array.from(patch.matchAll(PATCHED_FILE), ([, path = ""]) => path), commands: [] };
  }
  const path = firstText(input.file_path, input.filePath, input.notebook_path, input.path);
  return {
    files: path && WRITING_TOOL.test(name) ? [path] : [],
    commands: command && SHELL_TOOL.test(name) ? [command] : [],
  };
}
