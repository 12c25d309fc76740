import { setTimeout } from "node:timers/promises";
import { judgeAnchors } from "../../src/anchors/judge.ts";
import { resolveAnchor } from "../../src/anchors/resolve.ts";
import { git, temporaryFolder } from "../support/folders.ts";

export function repository(files) {
  const root = temporaryFolder(files);
  git(root, "init");
  commit(root);
  return root;
}

export function commit(root) {
  git(root, "add", "--all");
  git(root, "commit", "--allow-empty", "-m", "change");
  return git(root, "rev-parse", "HEAD").trim();
}

export function anchorsOf(root, ...specs) {
  return Promise.all(specs.map((spec) => resolveAnchor(root, spec)));
}

/** Each verdict as "fresh", "missing", "changed path" or "moved path". */
export function summary(judgements) {
  return judgements.map(({ verdict }) => [verdict.state, verdict.current?.path].filter(Boolean).join(" "));
}

export async function states(root, anchors, ref) {
  return summary(await judgeAnchors(root, anchors, ref));
}

export function memoryStorage() {
  const records = new Map();
  return { records, read: (name) => records.get(name), write: (name, text) => void records.set(name, text) };
}

/** Files are cached only once their timestamps can no longer be shared by a later write. */
export function settle() {
  return setTimeout(80);
}
