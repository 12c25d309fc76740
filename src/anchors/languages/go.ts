import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { type Form, forTypes, items, keepSeparators, token, unwrap, without, withParts } from "../syntax/form.ts";
import { numberToken, quotedString, stringToken } from "../syntax/literals.ts";
import {
  type Declared,
  endsWithPath,
  field,
  fieldText,
  type Language,
  named,
  outsideFunctions,
  type Syntax,
} from "./language.ts";

const moduleName: Language["moduleName"] = async (path, read) => {
  const folder = posix.dirname(path);
  for (let base = folder; ; base = posix.dirname(base)) {
    const module = /^module\s+"?([^\s"]+)/m.exec((await read(posix.join(base, "go.mod"))) ?? "")?.[1];
    if (module) {
      const name = posix.join(module, posix.relative(base, folder));
      return { word: name, matches: (imported) => imported.module === name };
    }
    if (base === ".") return { word: folder, matches: (imported) => endsWithPath(imported.module, folder) };
  }
};

export const go: Syntax = {
  family: "go",
  functions: ["function_declaration", "method_declaration", "func_literal"],
  declarations: {
    ...forTypes("function_declaration type_spec type_alias", named()),
    ...forTypes("var_spec field_declaration method_elem", outsideFunctions(named())),
    const_spec: outsideFunctions(named(withCountedSiblings)),
    method_declaration: method,
  },
  rewrites: {
    ...forTypes("int_literal float_literal imaginary_literal", ({ text }: Form) =>
      numberToken(text, { floats: true, leadingZeroIsOctal: true }),
    ),
    interpreted_string_literal: quotedString,
    raw_string_literal: ({ text }) => stringToken(text.slice(1, -1).replaceAll("\\", "\\\\")),
    rune_literal: ({ text }) => token(text),
    ...forTypes("parenthesized_expression parenthesized_type var_spec_list", unwrap),
    ...forTypes("var_declaration const_declaration type_declaration", (form: Form) => without(form, "(", ")")),
    ...forTypes("function_declaration method_declaration func_literal function_type method_elem", bareResult),
    statement_list: (form) =>
      items(without(form, "empty_statement")).length > 0 ? without(form, "empty_statement") : undefined,
    for_clause: (form) => keepSeparators(form),
  },
  imports: { import_spec: (node) => [{ module: fieldText(node, "path")?.slice(1, -1) ?? "" }] },
  calls: { call_expression: field("function"), composite_literal: field("type") },
  moduleName,
  folderIsPackage: true,
};

function method(node: Node): Declared {
  const receiver = node.childForFieldName("receiver")?.descendantsOfType("type_identifier")[0]?.text;
  return { names: [`${receiver}.${fieldText(node, "name")}`], nodes: () => [node] };
}

/** A constant that uses `iota`, or repeats the line above, takes its value from its place in the group. */
function withCountedSiblings(node: Node): Node[] {
  if (node.childForFieldName("value") && node.descendantsOfType("iota").length === 0) return [node];
  return node.parent?.namedChildren.filter(({ startIndex }) => startIndex <= node.startIndex) ?? [node];
}

/** gofmt writes `func f() (int)` as `func f() int`. */
function bareResult(form: Form): Form {
  const parts = form.parts.map((part, at) => {
    const isResult = part.type === "parameter_list" && form.parts[at - 1]?.type === "parameter_list";
    return isResult && items(part).length === 1 ? unwrap(unwrap(part)) : part;
  });
  return withParts(form, parts);
}
