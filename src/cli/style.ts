import { printable } from "../text/printable.ts";
import { isTerminal, STDOUT } from "./output.ts";

/** Each makes its text printable, and colours it on a terminal. */
export type Style = Record<"plain" | "strong" | "faint" | "id" | "warning" | "error", (text: string) => string>;

export async function loadStyle(): Promise<Style> {
  const colourful = !process.env.NO_COLOR && process.env.TERM !== "dumb" && isTerminal(STDOUT);
  const colours = colourful ? (await import("picocolors")).default.createColors(true) : undefined;
  const paint = (name: "bold" | "dim" | "cyan" | "yellow" | "red") => (text: string) =>
    colours && text ? colours[name](printable(text)) : printable(text);
  return {
    plain: printable,
    strong: paint("bold"),
    faint: paint("dim"),
    id: paint("cyan"),
    warning: paint("yellow"),
    error: paint("red"),
  };
}
