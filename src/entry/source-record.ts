import type { Fields } from "./schema.ts";

export const INSTRUCTION_FILE =
  /(?:^|\/)(?:(?:CLAUDE|AGENTS|GEMINI)(?:\.local|\.override)?\.md|MEMORY\.md|copilot-instructions\.md|\.(?:cursor|windsurf|cline)rules|[^/]+\.(?:mdc|instructions\.md)|\.(?:claude|cursor|windsurf)\/rules\/.+\.md)$/i;

/** What `sourcePart` holds, joined by dots: the hashes by which an ingested entry is recognised again. */
export interface SourcePart {
  source: string;
  /** Which piece of the source. */
  key: string;
  /** What the piece said when it was read. */
  content: string;
  /** In personal memory, the project that the source lies in: every project has its own `CLAUDE.md`. */
  project?: string;
}

export function readPart(text: string): SourcePart {
  const [source = "", key = "", content = "", project] = text.split(".");
  return { source, key, content, project };
}

export function writePart({ source, key, content, project }: SourcePart): string {
  return [source, key, content, project].filter(Boolean).join(".");
}

/** `sourceRef` without the lines, pages, paragraphs or times that follow the name. */
export function sourceNameOf({ sourceRef = "" }: Pick<Fields, "sourceRef">): string {
  return sourceRef.replace(/ \((?:(?:line|page|paragraph)s? )?\d[\d:-]*(?: [\d :to-]{5,25} UTC)?\)$/, "");
}

export function isFromProjectFile({ sourceType, sourceRef }: Pick<Fields, "sourceType" | "sourceRef">): boolean {
  return sourceType === "file" && sourceRef !== undefined && !sourceRef.startsWith("external:");
}

export function instructionFileOf(fields: Pick<Fields, "sourceType" | "sourceRef" | "sourcePart">): string | undefined {
  const name = fields.sourcePart && isFromProjectFile(fields) ? sourceNameOf(fields) : undefined;
  return name && INSTRUCTION_FILE.test(name) ? name : undefined;
}
