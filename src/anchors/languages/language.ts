import type { Node } from "web-tree-sitter";
import type { Rewrite } from "../syntax/form.ts";

export interface Declared {
  names: string[];
  /** What is hashed. Without it the node only lends its name to those inside, as a Rust `impl` does. */
  nodes?: () => Node[];
}

export type Declaration = (node: Node, inFunction: boolean) => Declared | undefined;

export interface Import {
  /** As the language writes it. */
  module: string;
  /** The item taken from the module, and what the importing file calls it. */
  name?: string;
  alias?: string;
}

/** How other files refer to one file. */
export interface ModuleName {
  /** Text that an importer must hold, unless it sits in or under the file's own folder. */
  word: string;
  matches(imported: Import, importer: string): boolean;
}

export interface Language {
  grammar: string;
  extensions: string[];
  /** Languages of one family share code, so a symbol can move between them. */
  family: string;
  /** The tables below are keyed by the grammar's node types. */
  declarations: Record<string, Declaration>;
  functions: string[];
  rewrites: Record<string, Rewrite>;
  imports: Record<string, (node: Node) => Import[]>;
  /** Each gives the node that is called. */
  calls: Record<string, (node: Node) => Node | null>;
  moduleName(path: string, read: (path: string) => Promise<string | undefined>): Promise<ModuleName> | ModuleName;
  /** Files in one folder see each other without an import. */
  folderIsPackage?: boolean;
}

export type Syntax = Omit<Language, "grammar" | "extensions">;

export function field(name: string): (node: Node) => Node | null {
  return (node) => node.childForFieldName(name);
}

export function fieldText(node: Node | null, name: string): string | undefined {
  return node?.childForFieldName(name)?.text;
}

/** A declaration whose names are in its `name` fields. */
export function named(nodes: (node: Node) => Node[] = (node) => [node]): Declaration {
  return (node) => ({
    names: node
      .childrenForFieldName("name")
      .flatMap((name) => (name.isNamed ? [name.text.replace(/^["']|["']$/g, "")] : [])),
    nodes: () => nodes(node),
  });
}

export function outsideFunctions(declaration: Declaration): Declaration {
  return (node, inFunction) => (inFunction ? undefined : declaration(node, inFunction));
}

/** The node with the decorators or attributes that the grammar puts before it. */
export function withLeading(type: string, node: Node): Node[] {
  const nodes = [node];
  for (let before = node.previousSibling; before; before = before.previousSibling) {
    if (before.type === type) nodes.unshift(before);
    else if (!before.isExtra) break;
  }
  return nodes;
}

/** One variable of `static int a = 1, b = 2`, with the words that all of them share. */
export function withSharedHead(declarator: Node): Node[] {
  const head: Node[] = [];
  for (let node = declarator.parent?.firstChild; node && node.type !== declarator.type; node = node.nextSibling) {
    head.push(node);
  }
  return [...head, declarator];
}

/** Whether `path` ends in the whole folder and file names of `tail`. */
export function endsWithPath(path: string, tail: string): boolean {
  return `/${path}`.endsWith(`/${tail}`);
}
