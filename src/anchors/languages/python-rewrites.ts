import {
  type Form,
  flattenOperator,
  forTypes,
  items,
  keepSeparators,
  type Rewrite,
  token,
  unwrap,
  without,
  withParts,
} from "../syntax/form.ts";
import { appendJoiningStrings, numberToken, plainEscapes, stringToken } from "../syntax/literals.ts";

export const pythonRewrites: Record<string, Rewrite> = {
  ...forTypes("integer float", ({ text }: Form) => numberToken(text, { floats: true, leadingZeroIsOctal: false })),
  ...forTypes("string_content format_specifier", ({ type, text }: Form) => token(text, type)),
  // `f"{x = }"` prints its own source.
  interpolation: (form) => (form.parts.some(({ type }) => type === "=") ? token(form.text, form.type) : form),
  string: stringPieces,
  concatenated_string: (form) => joinPieces(form.parts.flatMap(({ parts }) => parts)),
  parenthesized_expression: unwrap,
  ...forTypes("tuple expression_list pattern_list", tuple),
  tuple_pattern: (form) => (hasComma(form) ? tuple(form) : unwrap(form)),
  expression_statement: (form) => {
    // A string on its own is documentation.
    if (unwrap(form).type === "text" && !hasComma(form) && unwrap(form).parts.every(isPlainPiece)) return undefined;
    return hasComma(form) ? withParts(form, [tuple(form)]) : form;
  },
  subscript,
  // An annotation has node types of its own, until a formatter wraps it in parentheses and it parses as an expression.
  type: unwrap,
  generic_type: (form) => subscript(withParts(form, [...form.parts.slice(0, 1), ...(form.parts[1]?.parts ?? [])])),
  member_type: (form) => ({ ...form, type: "attribute" }),
  ...forTypes("union_type binary_operator", (form: Form) =>
    form.parts[1]?.type === "|" ? flattenOperator(form) : form,
  ),
  case_clause: (form) => keepSeparators(form),
  import_from_statement: (form) => without(form, "(", ")"),
  with_item: unwrap,
  with_clause: (form) => withParts(form, items(unwrap(form).type === "tuple" ? unwrap(form) : form)),
  class_definition: (form) =>
    withParts(
      form,
      form.parts.filter((part) => part.type !== "argument_list" || items(part).length > 0),
    ),
  argument_list: (form) => (unwrap(form).type === "generator_expression" ? unwrap(form) : form),
  block: (form) => (form.parts.length > 0 ? form : undefined),
};

/** `a[1,]` indexes with a tuple, so there the trailing comma counts. */
function subscript(form: Form): Form {
  return { ...(items(form).length === 2 ? keepSeparators(form) : form), type: "subscript" };
}

function hasComma(form: Form): boolean {
  return form.parts.some(({ type }) => type === ",");
}

function tuple(form: Form): Form {
  return { type: "tuple", text: "()", parts: items(form) };
}

function isPlainPiece({ type }: Form): boolean {
  return type !== "interpolation";
}

function stringPieces(form: Form): Form {
  const prefix = form.parts[0]?.text.toLowerCase() ?? "";
  const pieces = form.parts.slice(1, -1).map((part) => {
    if (part.type === "interpolation") return part;
    const content = prefix.includes("r") ? part.text.replaceAll("\\", "\\\\") : plainEscapes(part.text);
    return stringToken(prefix.includes("f") ? content.replace(/([{}])\1/g, "$1") : content);
  });
  return joinPieces([token(/[bt]/.exec(prefix)?.[0] ?? "", "kind"), ...pieces]);
}

/** Adjacent literals are one string, however a formatter splits or joins them. */
function joinPieces(pieces: Form[]): Form {
  const parts = pieces.slice(0, 1);
  for (const piece of pieces) if (piece.type !== "kind") appendJoiningStrings(parts, piece);
  return { type: "text", text: "", parts };
}
