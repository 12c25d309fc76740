import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { drop, type Form, forTypes, items, keepSeparators, token, unwrap, without, withParts } from "../syntax/form.ts";
import { numberToken, plainEscapes } from "../syntax/literals.ts";
import {
  type Declared,
  field,
  fieldText,
  type Import,
  type ModuleName,
  named,
  type Syntax,
  withLeading,
} from "./language.ts";

const ITEMS = [
  "function_item function_signature_item const_item static_item macro_definition mod_item",
  "struct_item union_item enum_item trait_item type_item associated_type field_declaration enum_variant",
].join(" ");
const JUMPS = ["return_expression", "break_expression", "continue_expression"];
const LOOPS = ["for_expression", "while_expression"];

export const rust: Syntax = {
  family: "rust",
  functions: ["function_item", "closure_expression"],
  declarations: {
    ...forTypes(
      ITEMS,
      named((node) => withLeading("attribute_item", node)),
    ),
    impl_item: implemented,
  },
  rewrites: {
    ...forTypes("integer_literal float_literal", ({ text }: Form) =>
      numberToken(text, { floats: true, leadingZeroIsOctal: false }),
    ),
    string_literal: ({ text }) => token(plainEscapes(text.replace(/(\\\\)|\\\n\s*/g, "$1"))),
    ...forTypes("raw_string_literal char_literal", ({ text }: Form) => token(text)),
    parenthesized_expression: unwrap,
    empty_statement: drop,
    // A semicolon decides whether a block has a value, except after an expression that never has one.
    expression_statement: (form) => {
      const inner = unwrap(form);
      return form.parts.length === 1 || [...JUMPS, ...LOOPS].includes(inner.type) ? inner : keepSeparators(form);
    },
    ...forTypes("match_arm closure_expression", bareBody),
    or_pattern: (form) => unwrap(without(form, "|")),
    ...forTypes("array_expression token_tree_pattern token_repetition token_repetition_pattern", keepInnerSeparators),
    ...forTypes("tuple_pattern tuple_type", (form: Form) => (items(form).length === 1 ? keepSeparators(form) : form)),
    token_tree: (form) => keepInnerSeparators(withParts(form, form.parts.map(keepSingleTuple))),
    macro_invocation: (form) =>
      withParts(
        form,
        form.parts.map((part) => (part.type === "token_tree" ? withParts(part, part.parts.slice(1, -1)) : part)),
      ),
    use_list: (form) =>
      withParts(
        form,
        items(form).sort((a, b) => (a.text < b.text ? -1 : 1)),
      ),
  },
  imports: {
    use_declaration: (node) => useTree(node.childForFieldName("argument"), ""),
    mod_item: (node) => (node.childForFieldName("body") ? [] : [{ module: `self::${fieldText(node, "name")}` }]),
  },
  calls: {
    call_expression: field("function"),
    macro_invocation: field("macro"),
    struct_expression: field("name"),
    token_tree: (node) => (node.firstChild?.type === "(" ? node.previousSibling : null),
  },
  moduleName,
};

function implemented(node: Node): Declared {
  let type = node.childForFieldName("type");
  for (let inner = type; inner; inner = inner.childForFieldName("type") ?? inner.childForFieldName("name"))
    type = inner;
  return { names: type ? [type.text.replace(/\s/g, "")] : [] };
}

/** rustfmt adds and removes the braces around a lone expression as line width demands. */
function bareBody(form: Form): Form {
  const parts = form.parts.map((part) => {
    let body = part;
    while (
      body.type === "block" &&
      unwrap(body) !== body &&
      !/_(statement|declaration|item)$/.test(unwrap(body).type)
    ) {
      body = unwrap(body);
    }
    return body;
  });
  return withParts(form, parts);
}

function keepInnerSeparators(form: Form): Form {
  return keepSeparators(form, (at) => form.parts[at]?.type === ";" || at < form.parts.length - 2);
}

/** A macro's arguments are bare tokens. There `(a,)` is a tuple, unless it follows the name of a function. */
function keepSingleTuple(part: Form, at: number, parts: Form[]): Form {
  const isGroup = part.type === "token_tree" && part.text.startsWith("(");
  if (!isGroup || /^(identifier|!|>)$/.test(parts[at - 1]?.type ?? "")) return part;
  return part.parts.filter(({ text }) => text === ",").length === 1 ? keepSeparators(part) : part;
}

function useTree(node: Node | null, prefix: string): Import[] {
  if (!node || node.isExtra) return [];
  if (node.type === "use_list") return node.namedChildren.flatMap((item) => useTree(item, prefix));
  if (node.type === "scoped_use_list")
    return useTree(node.childForFieldName("list"), `${prefix}${fieldText(node, "path") ?? ""}::`);
  const module = prefix + (node.type === "use_as_clause" ? fieldText(node, "path") : node.text);
  return [{ module, name: module.split("::").at(-1), alias: fieldText(node, "alias") }];
}

/** A file's crate folder and its module path in that crate. */
function placeOf(path: string): { crate: string; modules: string[] } {
  const parts = path.replace(/(^|\/)(mod|lib|main)\.rs$|\.rs$/, "").split("/");
  const at = parts.lastIndexOf("src");
  return { crate: parts.slice(0, Math.max(at, 0)).join("/"), modules: parts.slice(at + 1).filter(Boolean) };
}

function moduleName(path: string): ModuleName {
  const target = placeOf(path);
  const crateName = posix.basename(target.crate).replaceAll("-", "_");
  return {
    word: target.modules.at(-1) ?? crateName,
    matches({ module }, importer) {
      const { crate, modules } = placeOf(importer);
      const steps = module.split("::");
      if (crate !== target.crate && steps[0] !== crateName) return false;
      for (const [at, step] of steps.entries()) {
        if (step === "crate" || (at === 0 && step === crateName)) modules.length = 0;
        else if (step === "super") modules.pop();
        else if (step !== "self") modules.push(step);
      }
      return [modules, modules.slice(0, -1)].some((found) => `${found}` === `${target.modules}`);
    },
  };
}
