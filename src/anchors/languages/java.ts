import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { type Form, forTypes, items, keepSeparators, token, unwrap, withParts } from "../syntax/form.ts";
import { numberToken, plainEscapes, quotedString, stringToken } from "../syntax/literals.ts";
import {
  endsWithPath,
  field,
  type Import,
  type ModuleName,
  named,
  outsideFunctions,
  type Syntax,
  withSharedHead,
} from "./language.ts";

const METHODS = "method_declaration constructor_declaration compact_constructor_declaration";
const TYPES = "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration";
const INTEGERS = "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal";

export const java: Syntax = {
  family: "java",
  functions: [...METHODS.split(" "), "lambda_expression", "static_initializer"],
  declarations: {
    ...forTypes(`${METHODS} ${TYPES} enum_constant annotation_type_element_declaration`, named()),
    variable_declarator: outsideFunctions(named(withSharedHead)),
  },
  rewrites: {
    ...forTypes(`${INTEGERS} decimal_floating_point_literal hex_floating_point_literal`, ({ text }: Form) =>
      numberToken(text, { floats: true, leadingZeroIsOctal: true }),
    ),
    string_literal: (form) => (form.text.startsWith('"""') ? textBlock(form.text) : quotedString(form)),
    character_literal: ({ text }) => token(plainEscapes(text)),
    ...forTypes("parenthesized_expression inferred_parameters", unwrap),
    modifiers: sortKeywords,
    binary_expression: joinStrings,
    enum_body_declarations: (form) => (items(form).length > 0 ? form : undefined),
    for_statement: (form) => keepSeparators(form),
  },
  imports: { import_declaration: imports },
  calls: { method_invocation: field("name"), object_creation_expression: field("type") },
  moduleName,
  folderIsPackage: true,
};

/** The indentation that all lines share is not part of a text block. */
function textBlock(text: string): Form {
  const lines = text.slice(text.indexOf("\n") + 1, -3).split("\n");
  const counted = lines.filter((line, at) => line.trim() !== "" || at === lines.length - 1);
  const indent = counted.reduce((least, line) => Math.min(least, line.length - line.trimStart().length), text.length);
  return stringToken(plainEscapes(lines.map((line) => line.slice(indent).trimEnd()).join("\n")));
}

function sortKeywords(form: Form): Form {
  const keywords = form.parts.flatMap(({ parts, text }) => (parts.length === 0 ? [text] : []));
  return withParts(form, [...form.parts.filter(({ parts }) => parts.length > 0), token(keywords.sort().join(" "))]);
}

/** Formatters break a long string into `"a" + "b"`. */
function joinStrings(form: Form): Form {
  const [left, operator, right] = form.parts;
  if (!left || operator?.type !== "+" || right?.type !== "string") return form;
  const last = left.type === "binary_expression" && left.parts[1]?.type === "+" ? left.parts[2] : left;
  if (last?.type !== "string") return form;
  last.text += right.text.slice(1);
  return left;
}

function imports(node: Node): Import[] {
  const module = node.text.replace(/^import\s+(static\s+)?|[\s;]/g, "");
  return [{ module, name: module.slice(module.lastIndexOf(".") + 1) }];
}

function moduleName(path: string): ModuleName {
  const target = path.replace(/\.java$/, "");
  return {
    word: posix.basename(target),
    matches({ module }) {
      const imported = module.replaceAll(".", "/");
      const owner = posix.dirname(imported);
      if (imported.endsWith("/*") && endsWithPath(posix.dirname(target), owner)) return true;
      return endsWithPath(target, imported) || endsWithPath(target, owner);
    },
  };
}
