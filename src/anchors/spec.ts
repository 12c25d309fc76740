import { EngramError } from "../errors.ts";
import { toLf } from "../text/lines.ts";
import type { Target } from "./anchor.ts";
import { MAX_QUOTE_LENGTH } from "./quote.ts";

const FORMS = "Write path, path#Symbol, path#Class.method or 'path::exact text'.";

/** Reads `path`, `path#Symbol` or `path::text`. A `#` or `::` is part of the path when only that names a file. */
export function parseSpec(spec: string, isFile: (path: string) => boolean = () => false): Target {
  if (spec.length > 2 * MAX_QUOTE_LENGTH) throw tooLong();
  const cuts = [...[...spec.matchAll(/#|::/g)].map(({ index }) => index), spec.length];
  const cut = cuts.find((at) => isFile(spec.slice(0, at))) ?? cuts[0] ?? spec.length;
  const path = spec.slice(0, cut);
  const rest = spec.slice(cut);
  if (path.trim() === "" || path.includes("\0") || /^(#|::)\s*$/.test(rest)) {
    throw new EngramError("usage", `${JSON.stringify(spec)} is not an anchor.`, FORMS);
  }
  if (rest === "") return { path };
  if (rest.startsWith("#")) return { path, symbol: symbolName(rest.slice(1)) };
  if (rest.length - 2 > MAX_QUOTE_LENGTH) throw tooLong();
  return { path, quote: toLf(rest.slice(2)).trim() };
}

/** Accepts `Type::method` and `method()` as people write them. */
export function symbolName(text: string): string {
  return text.trim().replaceAll("::", ".").replace(/\(\)$/, "");
}

function tooLong(): EngramError {
  return new EngramError(
    "refused",
    `An anchor may quote at most ${MAX_QUOTE_LENGTH} characters.`,
    "Quote the line that matters.",
  );
}
