import { posix } from "node:path";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { ecmascript } from "./javascript.ts";
import type { Language } from "./language.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";

export const LANGUAGES: Language[] = [
  { grammar: "typescript", extensions: [".ts", ".mts", ".cts"], ...ecmascript },
  { grammar: "tsx", extensions: [".tsx"], ...ecmascript },
  { grammar: "javascript", extensions: [".js", ".mjs", ".cjs", ".jsx"], ...ecmascript },
  { grammar: "python", extensions: [".py", ".pyi"], ...python },
  { grammar: "go", extensions: [".go"], ...go },
  { grammar: "rust", extensions: [".rs"], ...rust },
  { grammar: "java", extensions: [".java"], ...java },
];

export function languageOf(path: string): Language | undefined {
  const extension = posix.extname(path).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}
