import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { forTypes } from "../syntax/form.ts";
import {
  type Declared,
  endsWithPath,
  field,
  fieldText,
  type Import,
  type ModuleName,
  named,
  outsideFunctions,
  type Syntax,
} from "./language.ts";
import { pythonRewrites } from "./python-rewrites.ts";

export const python: Syntax = {
  family: "python",
  functions: ["function_definition", "lambda"],
  declarations: {
    ...forTypes("function_definition class_definition", named(withDecorators)),
    ...forTypes("assignment augmented_assignment type_alias_statement", outsideFunctions(assignment)),
  },
  rewrites: pythonRewrites,
  imports: forTypes("import_statement import_from_statement", imports),
  calls: { call: field("function") },
  moduleName,
};

function withDecorators(node: Node): Node[] {
  return [node.parent?.type === "decorated_definition" ? node.parent : node];
}

function assignment(node: Node): Declared | undefined {
  const left = node.childForFieldName("left");
  if (!left || left.type === "attribute" || left.type === "subscript") return undefined;
  const names = left.descendantsOfType("identifier").map(({ text }) => text);
  return { names: node.type === "type_alias_statement" ? names.slice(0, 1) : names, nodes: () => [node] };
}

function imports(node: Node): Import[] {
  const from = fieldText(node, "module_name");
  const taken = node.childrenForFieldName("name").map((item): Import => {
    const name = fieldText(item, "name") ?? item.text;
    return from === undefined ? { module: name } : { module: from, name, alias: fieldText(item, "alias") };
  });
  return from === undefined ? taken : [{ module: from }, ...taken];
}

function moduleName(path: string): ModuleName {
  const target = path.replace(/(\/__init__)?\.pyi?$/, "");
  return {
    word: posix.basename(target),
    matches({ module, name = "" }, importer) {
      const dotted = module.replace(/^\.+/, "");
      const dots = module.length - dotted.length;
      const folder = dots === 0 ? "" : posix.join(importer, "../".repeat(dots));
      // In `from a import b`, b may be a module itself.
      return ["", name].some((last) => {
        const imported = posix.join(folder, ...dotted.split("."), last).replace(/\/$/, "");
        return dots === 0 ? endsWithPath(target, imported) : imported === target;
      });
    },
  };
}
