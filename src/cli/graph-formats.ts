import type { LinkKind } from "../links/edges.ts";
import type { Drawing } from "../operations/links.ts";
import { printable } from "../text/printable.ts";
import { lines } from "./command.ts";

const ARROWS: Record<LinkKind, string> = {
  related: "-->",
  wikilink: "-->",
  supersedes: "== supersedes ==>",
  anchor: "-. same file .-",
};
const NODE_KEYS = ["label", "type", "state", "tags", "topic"] as const;

export function mermaid({ nodes, edges }: Drawing): string {
  const names = new Map(nodes.map(({ id }, place) => [id, `n${place}`]));
  // Mermaid reads directives, Markdown, HTML, icons and formulas inside a label, so all punctuation goes as codes.
  const label = (text: string): string =>
    printable(text).replace(/[!-+/:-@[-`{-~]/g, (mark) => `#${mark.charCodeAt(0)};`);
  return lines([
    "flowchart LR",
    ...nodes.map(({ title, state }, place) => `  n${place}["${label(state ? `${title} (${state})` : title)}"]`),
    ...new Set(edges.map(({ source, target, kind }) => `  ${names.get(source)} ${ARROWS[kind]} ${names.get(target)}`)),
  ]);
}

export function graphml({ nodes, edges, topics }: Drawing): string {
  const data = (key: string, value: string): string => `<data key="${key}">${xml(value)}</data>`;
  const key = (name: string, owner: string): string =>
    `  <key id="${name}" for="${owner}" attr.name="${name}" attr.type="string"/>`;
  return lines([
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...NODE_KEYS.map((name) => key(name, "node")),
    key("kind", "edge"),
    '  <graph edgedefault="directed">',
    ...nodes.map(({ id, title, type, state = "active", tags, topic }) => {
      const values = { label: title, type, state, tags: tags.join(", "), topic: topics[topic ?? -1]?.label ?? "" };
      return `    <node id="${xml(id)}">${NODE_KEYS.map((name) => data(name, values[name])).join("")}</node>`;
    }),
    ...edges.map(
      ({ source, target, kind }) =>
        `    <edge source="${xml(source)}" target="${xml(target)}">${data("kind", kind)}</edge>`,
    ),
    "  </graph>",
    "</graphml>",
  ]);
}

function xml(text: string): string {
  return printable(text)
    .replace(/[\ud800-\udfff\ufffe\uffff]/gu, "\ufffd")
    .replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
