/** A piece of syntax that rewrites can reshape. One without parts is a token, and only its text counts. */
export interface Form {
  type: string;
  text: string;
  parts: Form[];
  parenthesized?: boolean;
}

/** Gives one spelling to forms that mean the same. It sees parts that are already rewritten; undefined drops it. */
export type Rewrite = (form: Form) => Form | undefined;

export function token(text: string, type = "token"): Form {
  return { type, text, parts: [] };
}

export function isSeparator({ type }: Form): boolean {
  return type === "," || type === ";";
}

export function withParts(form: Form, parts: Form[]): Form {
  return { type: form.type, text: parts.length > 0 ? form.text : "", parts };
}

export function without(form: Form, ...types: string[]): Form {
  return withParts(
    form,
    form.parts.filter((part) => !types.includes(part.type)),
  );
}

/** The parts that are not brackets or separators. */
export function items(form: Form): Form[] {
  return form.parts.filter((part) => !isSeparator(part) && !/^[()[\]{}]$/.test(part.type));
}

/** The only item in a pair of brackets. The tree's shape already says how it is grouped. */
export function unwrap(form: Form): Form {
  const [only, ...others] = items(form);
  return only && others.length === 0 ? only : form;
}

/** Commas and semicolons are left out of the hash, except those that this keeps. */
export function keepSeparators(form: Form, keeps: (at: number) => boolean = () => true): Form {
  return withParts(
    form,
    form.parts.map((part, at) => (isSeparator(part) && keeps(at) ? token(part.type) : part)),
  );
}

/** Merges parts of the same type into the form, for operations whose grouping does not matter. */
export function flatten(form: Form): Form {
  const [first, ...others] = form.parts;
  if (!first) return form;
  const parts = first.type === form.type ? first.parts : [first];
  for (const part of others.flatMap((other) => (other.type === form.type ? other.parts : [other]))) parts.push(part);
  return withParts(form, parts);
}

export function flattenOperator({ text, parts }: Form): Form {
  return flatten({ type: `chain of ${parts[1]?.type}`, text, parts: parts.toSpliced(1, 1) });
}

export const drop: Rewrite = () => undefined;

export function forTypes<T>(types: string, value: T): Record<string, T> {
  return Object.fromEntries(types.split(" ").map((type) => [type, value]));
}
