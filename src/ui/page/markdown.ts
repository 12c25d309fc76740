import type { Blockquote, Nodes, Table } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { unlessTooDeep } from "../../text/nesting.ts";
import { type Wikilink, wikilinksIn } from "../../text/wikilinks.ts";
import { type Child, h } from "./dom.ts";

/** The parser takes quadratic time on some texts, so longer ones are shown as they are. */
const LONGEST_PARSED = 32_000;
/** While the text is parsed, each wikilink is its number between two private-use characters. */
const PLACEHOLDER = /\ue000(\d+)\ue001/g;
const WRAPPERS = { paragraph: "p", emphasis: "em", strong: "strong", delete: "del" } as const;
const HEADINGS = ["h3", "h3", "h4", "h5", "h6", "h6"] as const;

interface Scene {
  wikilink: (number: number) => Child;
  /** Puts the wikilinks' own text back. */
  literal: (text: string) => string;
  definitions: Map<string, string>;
}

/** Builds elements from the syntax tree, so no text is ever read as markup. Nothing is loaded, not even an image. */
export function renderMarkdown(text: string, renderWikilink: (link: Wikilink) => Child): Child {
  const plain = (): Child => h("pre", { class: "plain" }, text);
  if (text.length > LONGEST_PARSED || text.includes("\ue000")) return plain();
  const links = wikilinksIn(text);
  const marked = links.map(({ start }, at) => `${text.slice(links[at - 1]?.end, start)}\ue000${at}\ue001`).join("");
  const rendered = unlessTooDeep(() => {
    const options = { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] };
    const tree = fromMarkdown(marked + text.slice(links.at(-1)?.end), options);
    return render(tree, {
      wikilink: (number) => links[number] && renderWikilink(links[number]),
      literal: (value) => value.replace(PLACEHOLDER, (_, at) => text.slice(links[at]?.start ?? 0, links[at]?.end ?? 0)),
      definitions: new Map(
        tree.children.flatMap((node) => (node.type === "definition" ? [[node.identifier, node.url]] : [])),
      ),
    });
  });
  return rendered ?? plain();
}

/** A link to the web or to a mail address. Any other scheme, and a relative path, stays text. */
export function outsideLink(url: string, ...label: Child[]): Child {
  return /^(?:https?:\/\/|mailto:)/i.test(url)
    ? h("a", { href: url, title: url, target: "_blank", rel: "noopener noreferrer" }, label)
    : h("span", { title: url }, label);
}

function render(node: Nodes, scene: Scene): Child {
  const inside = (): Child => "children" in node && node.children.map((child) => render(child, scene));
  const url = (): string =>
    "url" in node ? scene.literal(node.url) : ("identifier" in node && scene.definitions.get(node.identifier)) || "";
  switch (node.type) {
    case "text":
      return node.value.split(PLACEHOLDER).map((piece, at) => (at % 2 === 0 ? piece : scene.wikilink(Number(piece))));
    case "paragraph":
    case "emphasis":
    case "strong":
    case "delete":
      return h(WRAPPERS[node.type], {}, inside());
    case "heading":
      return h(HEADINGS[node.depth - 1] ?? "h6", {}, inside());
    case "html":
      return h("span", { class: "plain" }, scene.literal(node.value));
    case "inlineCode":
      return h("code", {}, scene.literal(node.value));
    case "code":
      return h("pre", { tabindex: 0 }, h("code", {}, scene.literal(node.value)));
    case "link":
    case "linkReference":
      return outsideLink(url(), inside());
    case "image":
    case "imageReference":
      return h("span", { class: "image" }, outsideLink(url(), `Image: ${scene.literal(node.alt || url())}`));
    case "list":
      return h(node.ordered ? "ol" : "ul", { start: node.start ?? undefined }, inside());
    case "listItem":
      return typeof node.checked === "boolean"
        ? h("li", { class: "task" }, h("input", { type: "checkbox", checked: node.checked, disabled: true }), inside())
        : h("li", {}, inside());
    case "blockquote":
      return renderQuote(node, scene);
    case "table":
      return renderTable(node, scene);
    case "break":
      return h("br");
    case "thematicBreak":
      return h("hr");
    case "footnoteReference":
      return h("sup", {}, node.identifier);
    case "footnoteDefinition":
      return h("div", { class: "footnote" }, h("sup", {}, node.identifier), inside());
    default:
      return inside();
  }
}

function renderQuote({ children }: Blockquote, scene: Scene): Child {
  const opening = children[0]?.type === "paragraph" ? children[0].children[0] : undefined;
  const [marker = "", kind] = (opening?.type === "text" && /^\[!(\w+)\][-+]?\s*/.exec(opening.value)) || [];
  if (opening?.type === "text") opening.value = opening.value.slice(marker.length);
  const content = children.map((child) => render(child, scene));
  return h("blockquote", { class: kind && "callout" }, kind && h("strong", {}, kind), content);
}

function renderTable({ children, align }: Table, scene: Scene): Child {
  const rows = children.map((row, at) =>
    h(
      "tr",
      {},
      row.children.map((cell, column) =>
        h(at === 0 ? "th" : "td", { class: align?.[column] ?? undefined }, render(cell, scene)),
      ),
    ),
  );
  return h("table", { tabindex: 0 }, h("tbody", {}, rows));
}
