import { blankCodeBlocks } from "./code-spans.ts";

/** Feedback that a person left in a body, as `> [!correction] text`. */
export interface Callout {
  kind: "correction" | "merge" | "delete";
  text: string;
}

const CALLOUT = /^ {0,3}> ?\[!(correction|merge|delete)\][-+]?(.*(?:\n {0,3}>(?! ?\[!).*)*)/gim;

export function calloutsIn(markdown: string): Callout[] {
  if (!markdown.includes("[!")) return [];
  return [...blankCodeBlocks(markdown).matchAll(CALLOUT)].map(([, kind = "", text = ""]) => ({
    kind: kind.toLowerCase() as Callout["kind"],
    text: text.replace(/\n *> ?/g, "\n").trim(),
  }));
}
