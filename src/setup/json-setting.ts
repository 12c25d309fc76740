import { isDeepStrictEqual } from "node:util";
import { fieldsOf, isFields, listOf } from "../text/json.ts";
import { appendChild, removeChild, replaceValue } from "../text/json-splice.ts";
import { type JsonNode, nodeAt } from "../text/json-tree.ts";
import { splice } from "../text/lines.ts";
import { type Addition, type Blanks, type InstalledPart, Unparsable } from "./document.ts";

/** One value of engram's: a member of the object at `path` if it has a `key`, else an item of the list there. */
export interface Setting {
  path: string[];
  key?: string;
  value: unknown;
  owns(value: unknown): boolean;
  /** Whether an item that the person wrote already does this one's job. */
  standsIn?(value: unknown): boolean;
  /** The value is a group whose list under this key may also hold other people's items; `owns` judges those. */
  group?: string;
  /** The list restricts the host once it has items, so engram neither starts nor empties it. */
  allowList?: boolean;
  parts?(value: unknown): InstalledPart[];
}

export function addSetting(text: string, root: JsonNode, setting: Setting): Addition {
  const { path, key, value } = setting;
  const depth = path.findIndex((_, index) => !nodeAt(root, path.slice(0, index + 1)));
  const found = depth === -1 ? path : path.slice(0, depth);
  const parent = nodeAt(root, found) ?? root;
  const wantsList = depth === -1 && key === undefined;
  if (wantsList ? !Array.isArray(parent.value) : !isFields(parent.value)) {
    throw new Unparsable(`${found.join(".") || "its content"} is not ${wantsList ? "a list" : "an object"}`);
  }
  if (setting.allowList && (depth !== -1 || parent.children.length === 0)) return { text };
  if (depth !== -1) {
    const innermost = key === undefined ? [value] : { [key]: value };
    const nested = path.slice(depth + 1).reduceRight<unknown>((inner, name) => ({ [name]: inner }), innermost);
    return { text: appendChild(text, parent, path[depth], nested) };
  }
  const [own] = ownNodes(root, setting);
  if (own) {
    const old = own.node.value;
    // In a group that holds other people's items too, only engram's item is brought up to date.
    const wanted = own.parent === parent ? value : listOf(fieldsOf(value)[setting.group ?? ""])[0];
    const fresh = isFields(old) && isFields(wanted) ? { ...old, ...wanted } : wanted;
    return { text: isDeepStrictEqual(old, fresh) ? text : replaceValue(text, own.node, fresh) };
  }
  const taken = parent.children.some((child) =>
    key === undefined ? setting.standsIn?.(child.value) : child.key === key,
  );
  if (taken) return { text, kept: [[...path, key].filter(Boolean).join(".")] };
  return { text: appendChild(text, parent, key, value) };
}

export function removeSetting(
  original: string,
  read: (text: string) => JsonNode,
  setting: Setting,
  blanks: Blanks,
): string {
  let text = original;
  for (;;) {
    const [own] = ownNodes(read(text), setting);
    if (!own || (setting.allowList && own.parent.children.length === 1)) break;
    text = removeChild(text, own.parent, own.node);
  }
  if (text === original) return text;
  for (const path of prefixes(setting.path).slice(1).reverse()) {
    const root = read(text);
    const parent = nodeAt(root, path.slice(0, -1));
    const node = parent && nodeAt(parent, path.slice(-1));
    if (!parent || !node || !isBlank(text, node)) break;
    const blank = blanks[nameOf(path)];
    text = blank === undefined ? removeChild(text, parent, node) : splice(text, node.start, node.end, blank);
  }
  return text;
}

export function ownNodes(root: JsonNode, { path, key, group, owns }: Setting): { parent: JsonNode; node: JsonNode }[] {
  const parent = nodeAt(root, path);
  if (!parent) return [];
  return parent.children.flatMap((node) => {
    if (node.key !== key) return [];
    if (group === undefined) return owns(node.value) ? [{ parent, node }] : [];
    const list = nodeAt(node, [group]);
    const own = list?.children.filter((item) => owns(item.value)) ?? [];
    if (!list || own.length === 0) return [];
    return own.length === list.children.length ? [{ parent, node }] : own.map((item) => ({ parent: list, node: item }));
  });
}

export function blanksOf(text: string, root: JsonNode, settings: Setting[]): Blanks {
  const blanks: Blanks = {};
  for (const path of settings.flatMap((setting) => prefixes(setting.path))) {
    const node = nodeAt(root, path);
    if (node && isBlank(text, node)) blanks[nameOf(path)] = text.slice(node.start, node.end);
  }
  return blanks;
}

export function isBlank(text: string, node: JsonNode): boolean {
  return /^[[{]\s*[\]}]$/.test(text.slice(node.start, node.end));
}

/** From the root's empty path to the whole of `path`. */
function prefixes(path: string[]): string[][] {
  return [[], ...path.map((_, index) => path.slice(0, index + 1))];
}

export function nameOf(path: string[]): string {
  return `/${path.join("/")}`;
}
