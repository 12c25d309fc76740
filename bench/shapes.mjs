import { generatedNote, randomAt } from "./notes.mjs";
import { idAt } from "./store.mjs";

const LONG_NOTE_PARTS = 40;
const KANA = [..."はがをにでとのもへやしたするないですます"];
const HAN_WORDS = 30_000;

/**
 * Kinds of store that are hard in different ways. `noteAt` gives the note at a position: its `body`, and any fields.
 * With `commitEach`, every entry has a commit of its own.
 */
export const SHAPES = {
  plain: { noteAt: generatedNote },
  long: { noteAt: longNote },
  cjk: { noteAt: unspacedNote },
  "one-tag": { noteAt: (position) => ({ ...generatedNote(position), tags: ["bulk"], updated: "2026-01-01" }) },
  history: { noteAt: linkedNote, commitEach: true },
};

/** About 40 KB, in sections. */
function longNote(position) {
  const part = (_, at) => generatedNote(position * LONG_NOTE_PARTS + at);
  const parts = Array.from({ length: LONG_NOTE_PARTS }, part);
  return { ...parts[0], body: parts.map(({ title, body }) => `## ${title}\n\n${body}`).join("\n\n") };
}

/** Made-up Japanese: Han words joined by kana, with no spaces. */
function unspacedNote(position) {
  const random = randomAt(position);
  const han = (rank) => String.fromCharCode(0x4e00 + ((rank * 7919) % 3000));
  const word = (choices = HAN_WORDS) => {
    const rank = Math.floor(choices ** random());
    return han(rank) + han(Math.floor(rank / 7) + 11);
  };
  const phrase = (words) => Array.from({ length: words }, () => word() + KANA[Math.floor(random() * KANA.length)]);
  const sentence = () => `${phrase(5).join("")}、${phrase(7).join("")}。`;
  return { title: phrase(6).join(""), tags: [word(60)], body: Array.from({ length: 9 }, sentence).join("") };
}

/** As after years of use: a tenth form one chain of successors, and many have links, globs, triggers or dates. */
function linkedNote(position) {
  const { title, body, tags } = generatedNote(position);
  const [first, second] = title.split(" ");
  const earlier = (step) => idAt(Math.floor(position / step));
  const fields = [
    { status: "superseded" },
    { related: [earlier(2), earlier(3)] },
    { appliesTo: [`src/${first}/**`, `*.${second}`] },
    { triggers: [`${first} ${second} failed`], aliases: [`${second} ${first}`] },
    { reviewAfter: "2099-01-01", expires: "2100-01-01", importance: 1 + (position % 4) },
    { body: `${body}\n\nSee [[${earlier(2)}]] and [[${generatedNote(position - 1).title}]].` },
  ][position % 10];
  return {
    title,
    body,
    tags,
    ...fields,
    ...(position % 10 === 0 && position > 0 && { supersedes: idAt(position - 10) }),
  };
}
