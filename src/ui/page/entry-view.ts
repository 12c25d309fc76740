import { formatSpec } from "../../anchors/anchor.ts";
import { SHORT_ID_LENGTH } from "../../catalog/layout.ts";
import type { Entry } from "../../entry/schema.ts";
import type { Wikilink } from "../../text/wikilinks.ts";
import { type Child, h } from "./dom.ts";
import { outsideLink, renderMarkdown } from "./markdown.ts";
import { badges, date, entryLink, section } from "./parts.ts";
import { addressOf, entryAddress } from "./route.ts";
import type { Shown } from "./source.ts";

export function renderEntry(shown: Shown, tools?: Child): HTMLElement {
  const { entry, state, lineage, targets, warnings = [], staleAnchors = [], anchorState, judged } = shown;
  const known = new Map(targets.map((each) => [each.target, each]));
  const wikilink = ({ target, label }: Wikilink): Child => {
    const found = known.get(target);
    if (!found) return h("span", { class: "dead", title: "No single entry has this name" }, label ?? target);
    const text = label ?? (target.includes(found.id.slice(-SHORT_ID_LENGTH)) ? found.title : target);
    return h("a", { href: entryAddress({ id: found.id, scope: entry.scope }), title: found.title }, text);
  };
  const tagLink = (tag: string): Child =>
    h("a", { class: "tag", href: addressOf({ view: "entries", tag: tag.toLowerCase(), id: undefined }) }, `#${tag}`);
  const [successor] = lineage?.supersededBy ?? [];
  return h(
    "article",
    {},
    h("div", { class: "meta" }, badges({ ...entry, state }), date(entry.updated), tools),
    h("h2", { dir: "auto" }, entry.title),
    h("div", { class: "meta" }, entry.tags.map(tagLink)),
    successor && h("p", { class: "notice" }, "Superseded by ", entryLink(successor)),
    warnings.map((warning) => h("p", { class: "notice" }, warning)),
    h("div", { class: "prose", dir: "auto" }, renderMarkdown(entry.body, wikilink)),
    section("Anchors", [
      ["Tied to", entry.anchors?.map((anchor) => h("div", {}, h("code", {}, formatSpec(anchor))))],
      [
        "State",
        judged &&
          entry.anchors &&
          h("span", { class: `badge ${anchorState ? "warn" : "good"}` }, anchorState ?? "fresh"),
      ],
      ...staleAnchors.map((text): [Child, Child] => ["", text]),
    ]),
    section("Lineage", [
      ...(lineage?.supersededBy ?? []).toReversed().map((brief): [Child, Child] => ["Superseded by", entryLink(brief)]),
      ...(lineage?.supersedes ?? []).map((brief): [Child, Child] => ["Supersedes", entryLink(brief)]),
    ]),
    details(entry),
  );
}

function details(entry: Entry): Child {
  const { sourceType, sourceRef, guard, task } = entry;
  const codes = (texts?: string[]): Child => texts?.map((text) => [h("code", {}, text), " "]);
  return section("Details", [
    ["Id", codes([entry.id])],
    ["Created", [date(entry.created), entry.author && ` by ${entry.author}`]],
    ["Source", sourceRef ? outsideLink(sourceRef, sourceRef) : sourceType],
    ["Also called", entry.aliases?.join(", ")],
    ["Applies to", codes(entry.appliesTo)],
    ["Triggers", codes(entry.triggers)],
    ["Importance", entry.importance !== undefined && String(entry.importance)],
    ["Guard", guard && [`${guard.level} `, codes([guard.command])]],
    ["Task", task && [`${task.state} `, task.evidence && codes([task.evidence])]],
    ["Review after", entry.reviewAfter && date(entry.reviewAfter)],
    ["Expires", entry.expires && date(entry.expires)],
  ]);
}
