import { gfm } from "@joplin/turndown-plugin-gfm";
import { parseHTML } from "linkedom";
import TurndownService from "turndown";

const NEVER_TEXT = "title, script, style, noscript, template, svg, iframe, select, [hidden], [aria-hidden=true]";
/** Other buttons stay, as they hold the questions of an accordion and the names of tabs. */
const CONTROLS = "pre button, button[class*=copy], button[type=submit]";
const SITE_FURNITURE =
  "nav, body > footer, [role=navigation], [role=banner], [role=contentinfo], [role=search], .headerlink, .navbar, #sidebar, #footer, .cookie-banner";

interface Node {
  textContent: string;
  innerHTML: string;
  className: string;
  parentElement: Node | null;
  remove(): void;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  querySelector(selector: string): Node | null;
  querySelectorAll(selector: string): Node[];
}

/**
 * A page's own text as Markdown. Only what the markup calls navigation is dropped: guessing at the article, as
 * reader modes do, loses sentences. `base` makes links absolute.
 */
export function markdownFromHtml(html: string, base?: string): { title: string; markdown: string } {
  const page = parseHTML(/<html[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`)
    .document as unknown as Node;
  const title = page.querySelector("title")?.textContent.trim() ?? "";
  for (const node of page.querySelectorAll(`${NEVER_TEXT}, ${CONTROLS}, ${SITE_FURNITURE}`)) node.remove();
  for (const link of base ? page.querySelectorAll("a[href]") : []) {
    const target = link.getAttribute("href") ?? "";
    if (URL.canParse(target, base)) link.setAttribute("href", new URL(target, base).href);
  }
  const main = page.querySelector("main, [role=main]") ?? page.querySelector("html");
  return { title, markdown: converter().turndown(main?.innerHTML ?? "") };
}

function converter(): TurndownService {
  const service = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-" });
  // The library's escapes would turn snake_case into snake\_case, which no search finds.
  service.escape = (text) => text.replace(/^(#{1,6} |```|~~~)/, "\\$1");
  return service
    .use(gfm)
    .addRule("images", { filter: "img", replacement: (_, image) => (image as Node).getAttribute("alt") ?? "" })
    .addRule("code", { filter: "pre", replacement: (_, pre) => fenced(pre as Node) });
}

function fenced(pre: Node): string {
  const code = pre.textContent.trimEnd();
  const classes = `${pre.className} ${pre.querySelector("code")?.className}`;
  const language = /(?:language-|lang-|sourceCode )([\w+-]+)/.exec(classes)?.[1] ?? "";
  const fence = (code.match(/`{3,}/g) ?? []).reduce(
    (longest, run) => (run.length < longest.length ? longest : `${run}\``),
    "```",
  );
  return `\n\n${fence}${language}\n${code}\n${fence}\n\n`;
}
