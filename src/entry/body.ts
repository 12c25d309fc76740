import { toLf } from "../text/lines.ts";

/** A body as engram compares and shows it: LF line ends, no blank lines around it, first indent kept. */
export function trimBody(body: string): string {
  const text = toLf(body).trimEnd();
  const firstVisible = text.length - text.trimStart().length;
  return text.slice(text.lastIndexOf("\n", firstVisible) + 1);
}
