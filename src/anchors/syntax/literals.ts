import { type Form, token } from "./form.ts";

interface NumberRules {
  /** `1.0` and `1` are different values. */
  floats: boolean;
  /** `010` is eight. */
  leadingZeroIsOctal: boolean;
}

const MAX_NUMBER_LENGTH = 200;

/** One spelling for each value, exactly: digits never pass through a float. */
export function numberToken(text: string, { floats, leadingZeroIsOctal }: NumberRules): Form {
  let spelling = text.toLowerCase().replaceAll("_", "");
  if (spelling.length > MAX_NUMBER_LENGTH) return token(spelling, "number");
  if (leadingZeroIsOctal) spelling = spelling.replace(/^0(?=[0-7]+l?$)/, "0o");
  spelling = spelling.replace(/^(0x[\da-f]+|0o[0-7]+|0b[01]+)(?=[ilnu]|$)/, (digits) => String(BigInt(digits)));
  const match = /^(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?([a-wyz]\w*)?$/.exec(spelling);
  if (!match) return token(spelling, "number");
  const [, whole, fraction, exponent, suffix = ""] = match;
  const digits = `${whole}${fraction ?? ""}`.replace(/^0+/, "");
  const significant = digits.replace(/0+$/, "");
  const power = Number(exponent ?? 0) - (fraction?.length ?? 0) + digits.length - significant.length;
  const mark = floats && (fraction ?? exponent) !== undefined ? "." : "";
  return token(`${significant ? `${significant}e${power}` : 0}${mark}${suffix}`, "number");
}

/** The inside of a string, without the escapes that depend on which quotes surround it or on where lines break. */
export function plainEscapes(content: string): string {
  return content.replace(
    /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|u\{[\da-fA-F]+\}|U[\da-fA-F]{8}|[\s\S])/g,
    (whole, rest: string) => {
      if (rest === "\n") return "";
      if ("'\"`".includes(rest)) return rest;
      return rest.length > 1 ? `\\${rest[0]}${rest.slice(1).toLowerCase()}` : whole;
    },
  );
}

export function stringToken(content: string): Form {
  return token(`"${content}`, "string");
}

export function quotedString({ text }: Form): Form {
  return stringToken(plainEscapes(text.slice(1, -1)));
}

/** Adds a part to a list, joining it to the last one when both are strings. */
export function appendJoiningStrings(parts: Form[], part: Form): void {
  const last = parts.at(-1);
  if (part.type === "string" && last?.type === "string") last.text += part.text.slice(1);
  else parts.push(part);
}
