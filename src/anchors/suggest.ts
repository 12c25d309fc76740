import { blankCodeBlocks } from "../text/code-spans.ts";
import { formatSpec, type Target } from "./anchor.ts";

export interface Mentions {
  paths: string[];
  symbols: string[];
}

const MAX_MENTIONS = 10;
const MAX_BODY_SCANNED = 20_000;
const MAX_WORD_LENGTH = 200;
const PRODUCT_NAMES = /^(Git(Hub|Lab)|(Java|Type)Script|PowerShell|WebAssembly|DevOps|[A-Z]\w+\.js)$/;

/** Specs for the files and symbols that a body names and that exist. Loads nothing when it names nothing code-like. */
export async function suggestAnchors(root: string, body: string, anchored: Target[] = []): Promise<string[]> {
  const mentions = mentionsIn(body);
  if (mentions.paths.length + mentions.symbols.length === 0) return [];
  const { findMentioned } = await import("./mentioned.ts");
  const isKnown = ({ path, symbol }: Target): boolean =>
    anchored.some((known) => known.path === path && (!symbol || `.${known.symbol}`.endsWith(`.${symbol}`)));
  return (await findMentioned(root, mentions)).filter((target) => !isKnown(target)).map(formatSpec);
}

export function mentionsIn(body: string): Mentions {
  const prose = blankCodeBlocks(body.slice(0, MAX_BODY_SCANNED)).replace(/\bhttps?:\S+/g, " ");
  const paths = new Set<string>();
  const symbols = new Set<string>();
  for (const { 0: run, index } of prose.matchAll(/(?:[\w$@./\\\u00c0-\u1fff-]|::)+/g)) {
    if (run.length > MAX_WORD_LENGTH) continue;
    const word = run.replaceAll("\\", "/").replace(/^\.\/|[.-]+$/g, "");
    const [before, after] = [prose[index - 1], prose[index + run.length]];
    const marked = (before === "`" && after === "`") || before === "#" || after === "(";
    if (/\w\w\.[a-z]\w{0,9}$|\/.*\.\w+$|^\.[a-z]{3}/.test(word) || (marked && /\/|file$/.test(word))) paths.add(word);
    const name = word.replaceAll("::", ".");
    if (!/^[a-z_$][\w$]*(\.[a-z_$][\w$]*)*$/i.test(name) || name.length < 3 || (!marked && PRODUCT_NAMES.test(name)))
      continue;
    if (marked || /[a-z][A-Z][a-z]|[a-z\d]_[a-z]|[A-Z]_[A-Z]|^[A-Z]\w+\.\w\w/.test(name)) symbols.add(name);
  }
  return { paths: [...paths].slice(0, MAX_MENTIONS), symbols: [...symbols].slice(0, MAX_MENTIONS) };
}
