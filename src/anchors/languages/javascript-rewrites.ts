import {
  type Form,
  flatten,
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
import { appendJoiningStrings, numberToken, quotedString, stringToken } from "../syntax/literals.ts";

const MEMBERS = "pair pair_pattern method_definition method_signature property_signature enum_assignment enum_body";
const CHAIN_LINKS = ["member_expression", "subscript_expression", "call_expression", "non_null_expression"];

export const javascriptRewrites: Record<string, Rewrite> = {
  number: ({ text }) => numberToken(text, { floats: false, leadingZeroIsOctal: true }),
  string: quotedString,
  regex_flags: ({ text }) => token([...text].sort().join("")),
  ...forTypes("string_fragment regex_pattern", (form: Form) => form),
  // A tag such as String.raw sees escapes as they are written.
  template_string: (form) => (/\\|\$\{/.test(form.text) ? form : quotedString(form)),
  parenthesized_type: unwrap,
  parenthesized_expression: (form) => ({ ...unwrap(form), parenthesized: true }),
  ...forTypes("member_expression subscript_expression call_expression", keepChainEnd),
  ...forTypes("array array_pattern", keepHoles),
  ...forTypes("statement_block class_body switch_case switch_default", (form: Form) =>
    without(form, "empty_statement"),
  ),
  ...forTypes(`${MEMBERS} public_field_definition field_definition`, unquoteKeys),
  ...forTypes("union_type intersection_type", flattenTypes),
  for_statement: (form) => keepSeparators(form),
  binary_expression: flattenLogic,
  new_expression: (form) =>
    withParts(
      form,
      form.parts.filter((part) => part.type !== "arguments" || items(part).length > 0),
    ),
  required_parameter: unwrap,
  arrow_function: (form) => withParts(form, form.parts.map(bareParameter)),
  jsx_text: (form) => form,
  jsx_element: jsxElement,
};

/** Parentheses end an optional chain: `(a?.b).c` throws where `a?.b.c` does not. */
function keepChainEnd(form: Form): Form {
  const [object, link] = form.parts;
  const ended = object?.parenthesized && link?.text !== "?." && hasOptionalLink(object);
  return ended ? withParts(form, [token("()"), ...form.parts]) : form;
}

function hasOptionalLink(form: Form): boolean {
  for (let link: Form | undefined = form; link && CHAIN_LINKS.includes(link.type); link = link.parts[0]) {
    if (link.parts[1]?.text === "?.") return true;
  }
  return false;
}

function keepHoles(form: Form): Form {
  return keepSeparators(form, (at) => at === 1 || form.parts[at - 1]?.type === ",");
}

/** `"a": 1` is `a: 1`. A string after `:` or `=` is a value. */
function unquoteKeys(form: Form): Form {
  const valueAt = form.parts.findIndex(({ type }) => type === ":" || type === "=");
  const parts = form.parts.map((part, at) => {
    if (part.type !== "string" || (valueAt !== -1 && at > valueAt)) return part;
    const key = part.text.slice(1);
    return /^(0|[1-9]\d*)$/.test(key) ? numberToken(key, { floats: false, leadingZeroIsOctal: false }) : token(key);
  });
  return withParts(form, parts);
}

function flattenTypes(form: Form): Form {
  return unwrap(flatten(without(form, "|", "&")));
}

/** Formatters drop the parentheses in `a && (b && c)`, which regroups it without changing what it does. */
function flattenLogic(form: Form): Form {
  const operator = form.parts[1]?.type ?? "";
  if (!/^(&&|\|\||\?\?)$/.test(operator)) return form;
  return flattenOperator(form);
}

function bareParameter(part: Form): Form {
  return part.type === "formal_parameters" && unwrap(part).type === "identifier" ? unwrap(part) : part;
}

/** Children as they render: line breaks next to tags vanish, other space is one space, and `{" "}` is a space. */
function jsxElement(form: Form): Form {
  const parts: Form[] = [];
  let reached = 0;
  for (const part of form.parts) {
    if (part.type === "jsx_text" || part.type === "html_character_reference") continue;
    const start = form.text.indexOf(part.text, reached);
    appendJoiningStrings(parts, stringToken(renderedText(form.text.slice(reached, start))));
    reached = start + part.text.length;
    const child = part.type === "jsx_expression" ? unwrap(part) : part;
    if (child.type === "string" && child.text === '" ') appendJoiningStrings(parts, stringToken(" "));
    else if (part.type !== "jsx_expression" || items(part).length > 0) parts.push(part);
  }
  return withParts(
    form,
    parts.map((part) => (part.type === "string" ? token(part.text.replace(/ +/g, " ")) : part)),
  );
}

function renderedText(text: string): string {
  const spaced = text.replace(/[ \t\n]+/g, (space) => (space.includes("\n") ? "\n" : " "));
  return spaced.replace(/^\n|\n$/g, "").replaceAll("\n", " ");
}
