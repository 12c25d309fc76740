import { EngramError } from "../errors.ts";

export function unreadable(name: string, cause: string, hint: string, options?: ErrorOptions): EngramError {
  return new EngramError("unreadable", `${name} cannot be ingested: ${cause}.`, hint, options);
}

export function tooLarge(name: string, cause: string): EngramError {
  return new EngramError("refused", `${name} cannot be ingested: ${cause}.`, "Split it, or ingest only a part.");
}

export function notAsDeclared(name: string): EngramError {
  return unreadable(name, "its bytes are not valid in the encoding that it declares", "Save it again from its source.");
}
