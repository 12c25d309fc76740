import { readDate } from "../../entry/dates.ts";
import { readFrontmatter } from "../../entry/frontmatter.ts";
import { type Fields, isFields } from "../../text/json.ts";
import { toLf } from "../../text/lines.ts";
import { splitCommas } from "../../text/lists.ts";

const HEADER = /^\s{0,20}---[ \t]*(?:\r\n?|\n)([\s\S]*?)^---[ \t]*$/my;
// Cursor writes bare globs, and people write colons and [[links]] in values. None of that is YAML.
const BARE_VALUE = /^([\w-]+:[ \t]+|[ \t]*- )(\*.*|\[\[[^[\]]*\]\]|#\S.*)$|^([\w-]+:[ \t]+)([^\s"'[{|>].*: .*)$/gm;

/** Another tool's frontmatter, from which a reader takes the properties that it has a field for. */
export class Header {
  /** Where the body begins. A header that is not YAML stays in the body. */
  readonly end: number = 0;
  readonly #properties = new Map<string, [spelling: string, value: unknown]>();

  constructor(text: string) {
    HEADER.lastIndex = 0;
    const [whole, yaml] = HEADER.exec(text) ?? [];
    const properties = yaml === undefined ? undefined : propertiesOf(toLf(yaml));
    if (!whole || !properties) return;
    this.end = whole.length;
    for (const [name, value] of Object.entries(properties)) this.#properties.set(name.toLowerCase(), [name, value]);
  }

  /** Takes the first of the properties that `read` accepts. */
  take<Value>(names: string[], read: (value: unknown) => Value | undefined): Value | undefined {
    for (const name of names) {
      const given = this.#properties.get(name)?.[1];
      const value = given === undefined ? undefined : read(given);
      if (value === undefined) continue;
      this.#properties.delete(name);
      return value;
    }
    return undefined;
  }

  text(...names: string[]): string | undefined {
    return this.take(names, (value) => written(value) || undefined);
  }

  list(...names: string[]): string[] {
    const items = (value: unknown) => (Array.isArray(value) ? value.map(written) : splitCommas(written(value)));
    return names.flatMap((name) => this.take([name], items) ?? []).filter(Boolean);
  }

  date(...names: string[]): string | undefined {
    return this.take(names, (value) => isoDate(written(value)));
  }

  /** What was not taken, as a Markdown list, so that it stays searchable and its links still count. */
  rest(): string {
    const lines = [...this.#properties.values()].map(
      ([name, value]) => written(value) && `- ${name}: ${written(value)}`,
    );
    return lines.filter(Boolean).join("\n");
  }
}

export function isoDate(text: string): string | undefined {
  const reading = readDate(text.trim());
  return "iso" in reading ? reading.iso : undefined;
}

function propertiesOf(yaml: string): Fields | undefined {
  const quoted = yaml.replace(BARE_VALUE, (_, a, b, c, d) => `${a ?? c}${JSON.stringify((b ?? d).trim())}`);
  const frontmatter = readFrontmatter(`---\n${quoted}\n---\n`);
  if ("code" in frontmatter || /\{\{/.test(yaml.replace(/"[^"\n]*"/g, ""))) return undefined;
  try {
    // No aliases, which could make a value endless.
    const properties = frontmatter.document.toJS({ maxAliasCount: 0 }) ?? {};
    // Markdown headings alone would pass for YAML comments.
    return yaml.trim() && Object.keys(properties).length === 0 ? undefined : properties;
  } catch {
    return undefined;
  }
}

function written(value: unknown): string {
  if (Array.isArray(value)) return value.map(written).filter(Boolean).join(", ");
  if (isFields(value)) return written(Object.entries(value).map(([name, each]) => `${name}: ${written(each)}`));
  return typeof value === "string" && !/^(?:null|~)$/.test(value) ? value.trim() : "";
}
