import { addTo, compareText, countEach } from "../../text/lists.ts";
import type { Step } from "../step.ts";

/** They look like plurals, and mean something else without the s. */
const NOT_PLURAL = new Set(
  "https news windows rails canvas less sass ios aws dns tls cors redis pandas teams sales ops js ts".split(" "),
);

export const tags: Step = {
  fixes({ catalog, rows }) {
    const tagged = rows.map((row) => ({ row, own: catalog.summary(row).tags }));
    const spellings = chooseSpellings(tagged.flatMap(({ own }) => own));
    const respell = (own: string[]): string[] => [...new Set(own.map((tag) => spellings.get(tag) ?? tag))];
    return tagged.flatMap(({ row, own }) => {
      const changed = own.filter((tag) => spellings.get(tag) !== tag);
      if (changed.length === 0) return [];
      return {
        rows: [row],
        message: changed.map((tag) => `"${tag}" becomes "${spellings.get(tag)}"`).join(", "),
        apply: (draft) => draft.patch(row, { tags: respell(draft.entry(row).tags) }),
      };
    });
  },
};

/** For each tag, the commonest of its variants. Spaces become hyphens, as Obsidian takes no tag with a space. */
function chooseSpellings(uses: string[]): Map<string, string> {
  const counts = countEach(uses);
  const bare = new Set([...counts.keys()].map(withoutPunctuation));
  const variants = new Map<string, string[]>();
  for (const tag of counts.keys()) addTo(variants, singular(withoutPunctuation(tag), bare), tag);
  const oddness = (tag: string): number => Number(tag !== tag.toLowerCase()) + Number(/[ _]/.test(tag));
  const order = (a: string, b: string): number =>
    (counts.get(b) ?? 0) - (counts.get(a) ?? 0) || oddness(a) - oddness(b) || compareText(a, b);
  return new Map(
    [...variants.values()].flatMap((group) =>
      group.sort(order).map((tag) => [tag, (group[0] as string).replaceAll(" ", "-")]),
    ),
  );
}

/** Only marks between letters go, which keeps c, c++ and c#, .net and net, and v1.1 and v11 apart. */
function withoutPunctuation(tag: string): string {
  return tag
    .normalize("NFC")
    .toLowerCase()
    .replace(/(?<=\p{L})[-_ ./]+(?=[\p{L}\d])|(?<=\d)[-_ ]+(?=\p{L})/gu, "")
    .replaceAll(" ", "-");
}

function singular(tag: string, inUse: Set<string>): string {
  if (NOT_PLURAL.has(tag)) return tag;
  const forms = [
    tag.replace(/ies$/, "y"),
    tag.replace(/(?<=[sxz]|[cs]h)es$/, ""),
    tag.replace(/(?<=..[^s]|^pr)s$/, ""),
  ];
  return forms.find((form) => form !== tag && inUse.has(form)) ?? tag;
}
