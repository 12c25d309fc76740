import type { Node, TreeCursor } from "web-tree-sitter";
import { type Form, isSeparator, keepSeparators, type Rewrite, token } from "./form.ts";

interface OpenForm {
  type: string;
  start: number;
  /** Where the last part ended. */
  reached: number;
  parts: Form[];
}

const COMMENTS = new Set(["comment", "line_comment", "block_comment", "html_comment", "line_continuation"]);

/** A text that is the same for two pieces of code when they differ only in layout, spelling and comments. */
export function canonicalText(nodes: Node[], source: string, rewrites: Record<string, Rewrite>): string {
  const pending: (Form | undefined)[] = nodes.flatMap((node) => formOf(node, source, rewrites) ?? []).reverse();
  let text = "";
  while (pending.length > 0) {
    const form = pending.pop();
    if (!form) text += ")";
    else if (form.parts.length > 0) {
      text += `(${form.type} `;
      pending.push(undefined);
      for (const part of form.parts.toReversed()) pending.push(part);
    } else if (!isSeparator(form)) text += `${form.text.length}:${form.text}`;
  }
  return text;
}

// Neither walk recurses: a long chain of `+` or `else if` is a tree thousands of levels deep.
function formOf(node: Node, source: string, rewrites: Record<string, Rewrite>): Form | undefined {
  const cursor = node.walk();
  const ancestors: OpenForm[] = [];
  try {
    for (let open = begin(cursor); ; ) {
      if (cursor.gotoFirstChild()) {
        ancestors.push(open);
        open = begin(cursor);
        continue;
      }
      for (;;) {
        const end = cursor.endIndex;
        const form = finish(open, end, source, rewrites);
        const parent = ancestors.at(-1);
        if (!parent) return form;
        addHiddenText(parent, source, open.start);
        parent.reached = end;
        if (form) parent.parts.push(form);
        if (cursor.gotoNextSibling()) break;
        cursor.gotoParent();
        ancestors.pop();
        open = parent;
      }
      open = begin(cursor);
    }
  } finally {
    cursor.delete();
  }
}

function begin(cursor: TreeCursor): OpenForm {
  const start = cursor.startIndex;
  // A keyword can share its name with a kind of node, as `string` does in TypeScript.
  const type = cursor.nodeType;
  return {
    type: /^(string|number)$/.test(type) && !cursor.nodeIsNamed ? "token" : type,
    start,
    reached: start,
    parts: [],
  };
}

function finish(open: OpenForm, end: number, source: string, rewrites: Record<string, Rewrite>): Form | undefined {
  const { type, start, parts } = open;
  if (COMMENTS.has(type)) return undefined;
  const isToken = open.reached === start;
  if (!isToken) addHiddenText(open, source, end);
  const text = isToken || parts.length > 0 ? source.slice(start, end) : "";
  const form = { type, text, parts };
  if (type === "ERROR") return keepSeparators(form);
  const rewrite = Object.hasOwn(rewrites, type) ? rewrites[type] : undefined;
  if (rewrite) return rewrite(form);
  return text.trim() === "" ? undefined : form;
}

/** Grammars give some tokens no node. Nothing but space may go unhashed. */
function addHiddenText(open: OpenForm, source: string, upTo: number): void {
  if (upTo <= open.reached) return;
  const hidden = source.slice(open.reached, upTo).replaceAll("\\\n", "").trim();
  if (hidden) open.parts.push(token(hidden));
}
