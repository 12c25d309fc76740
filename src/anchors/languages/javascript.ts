import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { forTypes } from "../syntax/form.ts";
import { javascriptRewrites } from "./javascript-rewrites.ts";
import {
  type Declaration,
  endsWithPath,
  field,
  fieldText,
  type Import,
  type ModuleName,
  named,
  type Syntax,
  withLeading,
  withSharedHead,
} from "./language.ts";

const FUNCTION_VALUES = ["arrow_function", "function_expression", "generator_function", "class"];
const FUNCTION_DECLARATIONS = "function_declaration generator_function_declaration method_definition";
const SIGNATURES = "function_signature method_signature abstract_method_signature";
const TYPES = "class_declaration abstract_class_declaration interface_declaration type_alias_declaration";

export const ecmascript: Syntax = {
  family: "javascript",
  functions: [...FUNCTION_VALUES.slice(0, -1), ...FUNCTION_DECLARATIONS.split(" "), "class_static_block"],
  declarations: {
    ...forTypes(`${FUNCTION_DECLARATIONS} ${SIGNATURES} ${TYPES}`, named(withDecorators)),
    ...forTypes("enum_declaration internal_module module public_field_definition", named()),
    property_signature: (node, local) => (isMemberOfNamedType(node) ? named()(node, local) : undefined),
    field_definition: (node) => ({ names: [fieldText(node, "property") ?? ""], nodes: () => [node] }),
    variable_declarator: binding("name", "value", withSharedHead),
    pair: binding("key", "value"),
    assignment_expression: binding("left", "right"),
    export_statement: (node) =>
      node.childForFieldName("value") ? { names: ["default"], nodes: () => [node] } : undefined,
  },
  rewrites: javascriptRewrites,
  imports: { import_statement: staticImports, export_statement: staticImports, call_expression: requiredImports },
  calls: {
    call_expression: field("function"),
    new_expression: field("constructor"),
    jsx_opening_element: field("name"),
    jsx_self_closing_element: field("name"),
  },
  moduleName,
};

function withDecorators(node: Node): Node[] {
  const { parent } = node;
  if (parent?.type !== "export_statement") return withLeading("decorator", node);
  return [...parent.childrenForFieldName("decorator"), node];
}

function isMemberOfNamedType({ parent }: Node): boolean {
  return parent?.type === "interface_body" || parent?.parent?.type === "type_alias_declaration";
}

/** A name given to a value. Inside a function, only a function or class is worth a name. */
function binding(nameField: string, valueField: string, nodes = (node: Node) => [node]): Declaration {
  return (node, inFunction) => {
    if (inFunction && !holdsFunction(node.childForFieldName(valueField))) return undefined;
    const target = node.childForFieldName(nameField);
    return target ? { names: boundNames(target), nodes: () => nodes(node) } : undefined;
  };
}

function holdsFunction(value: Node | null): boolean {
  let inner = value;
  while (inner?.type === "parenthesized_expression") inner = inner.namedChildren.find((node) => !node.isExtra) ?? null;
  return FUNCTION_VALUES.includes(inner?.type ?? "");
}

function boundNames(target: Node): string[] {
  if (target.type.endsWith("_pattern")) {
    return target.descendantsOfType(["identifier", "shorthand_property_identifier_pattern"]).map(({ text }) => text);
  }
  const name = target.text.replace(/["'\s]/g, "").replace(/^(?:(?:module\.)?exports|this)\.|\.prototype(?=\.|$)/g, "");
  return /[[(]/.test(name) ? [] : [name];
}

function staticImports(node: Node): Import[] {
  const clause = node.namedChildren.find(({ type }) => type === "import_require_clause") ?? node;
  const module = fieldText(clause, "source")?.slice(1, -1);
  if (module === undefined) return [];
  const specifiers = node.descendantsOfType(["import_specifier", "export_specifier"]);
  return [
    { module },
    ...specifiers.map((item) => ({ module, name: fieldText(item, "name"), alias: fieldText(item, "alias") })),
  ];
}

function requiredImports(node: Node): Import[] {
  if (!/^(require|import)$/.test(fieldText(node, "function") ?? "")) return [];
  const source = node.childForFieldName("arguments")?.firstNamedChild;
  return source?.type === "string" ? [{ module: source.text.slice(1, -1) }] : [];
}

function moduleName(path: string): ModuleName {
  const bare = (file: string): string => file.replace(/(\.d)?\.[cm]?[jt]sx?$/, "").replace(/(^|\/)index$|\/$|^\.$/, "");
  const target = bare(path);
  return {
    word: posix.basename(target),
    matches({ module }, importer) {
      if (module.startsWith(".")) return bare(posix.join(posix.dirname(importer), module)) === target;
      // Path aliases are not read from any config: `@/db/pool` and `db/pool` both match `src/db/pool.ts`.
      return module.includes("/") && endsWithPath(target, bare(module.replace(/^[@~#$][^/]*\//, "")));
    },
  };
}
