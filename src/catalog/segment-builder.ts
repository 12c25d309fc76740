import { TYPES } from "../entry/fields.ts";
import type { Problem } from "../entry/problem.ts";
import type { Entry } from "../entry/schema.ts";
import { instructionFileOf } from "../entry/source-record.ts";
import { calloutsIn } from "../text/callouts.ts";
import { hash32, hash53 } from "../text/hash.ts";
import { addTo } from "../text/lists.ts";
import { gistOf } from "../text/markdown.ts";
import { fileKey, nameKey, wikilinksIn } from "../text/wikilinks.ts";
import {
  COLUMNS,
  type ColumnName,
  type Contents,
  FACET_FIELDS,
  type Facets,
  FILE_PIECES,
  idTailHash,
  NAMES_PER_RUN,
  SEARCH_FIELDS,
  type Summary,
  type Suspicion,
  stateCode,
} from "./layout.ts";
import { PieceWriter, type Place } from "./pieces.ts";
import { PostingsBuilder } from "./postings-builder.ts";

/** Turns parsed files, given in name order, into the bytes of a segment. */
export class SegmentBuilder {
  private readonly writer = new PieceWriter();
  private readonly postings = new PostingsBuilder();
  private readonly names: string[] = [];
  private readonly stamps: number[] = [];
  private readonly ids: string[] = [];
  private readonly pieceStarts: number[] = [];
  private readonly totalLengths = SEARCH_FIELDS.map(() => 0);
  private readonly columns = new Map(Object.keys(COLUMNS).map((name) => [name as ColumnName, [] as number[]]));
  private readonly facets = new Map<keyof Facets, [number, unknown][]>();
  private readonly tagNumbers = new Map<string, number>();
  private readonly tagUses: number[] = [];

  get files(): number {
    return this.names.length;
  }

  get bytes(): number {
    return this.writer.position;
  }

  add(name: string, stamp: Iterable<number>, content: Entry | Problem, suspicion?: Suspicion): void {
    const file = this.names.push(name) - 1;
    this.stamps.push(...stamp);
    this.addFacet("suspicion", file, suspicion);
    const values = "code" in content ? this.addProblem(file, content) : this.addEntry(file, content);
    for (const [column, numbers] of this.columns) {
      numbers.push(...(values[column] ?? new Array<number>(COLUMNS[column].width).fill(0)));
    }
  }

  finish(): Uint8Array {
    const { writer } = this;
    const places = <Name extends string, Value>(map: Map<Name, Value>, write: (value: Value, name: Name) => Place) =>
      Object.fromEntries([...map].map(([name, value]) => [name, write(value, name)])) as Record<Name, Place>;
    const contents: Contents = {
      files: this.files,
      totalLengths: this.totalLengths,
      pieceStarts: writer.add(new Uint32Array([...this.pieceStarts, writer.position])),
      names: writer.add(
        this.names.map((name, file) => (file > 0 && file % NAMES_PER_RUN === 0 ? `\0${name}` : name)).join("\0"),
      ),
      stamps: writer.add(new Float64Array(this.stamps)),
      ids: writer.add(this.ids.join("\n")),
      columns: places(this.columns, (numbers, name) => writer.add(new COLUMNS[name].kind(numbers))),
      facets: places(this.facets, (values) => writer.add(JSON.stringify(values))),
      tagNames: writer.add(JSON.stringify([...this.tagNumbers.keys()])),
      tagUses: writer.add(new Uint32Array(this.tagUses)),
      ...this.postings.finish(writer),
    };
    return writer.finish(contents);
  }

  private addProblem(file: number, problem: Problem): Partial<Record<ColumnName, number[]>> {
    this.ids.push("");
    this.addFacet("problem", file, problem);
    this.pieceStarts.push(...FILE_PIECES.map(() => this.writer.position));
    return {};
  }

  private addEntry(file: number, fields: Entry): Record<ColumnName, number[]> {
    const { title, tags, aliases = [], type, status, body } = fields;
    const texts = { title: [title], tag: tags, alias: aliases, type: [type], body: [body] };
    const { lengths, sequence } = this.postings.add(
      file,
      SEARCH_FIELDS.map(({ name }) => texts[name]),
    );
    for (const [field, length] of lengths.entries())
      this.totalLengths[field] = (this.totalLengths[field] ?? 0) + length;

    const summary: Summary = Object.assign({}, fields, { body: undefined, gist: gistOf(body, title) });
    const pieces = { summary: JSON.stringify(summary), body, sequence };
    for (const piece of FILE_PIECES) this.pieceStarts.push(this.writer.add(pieces[piece])[0]);
    this.ids.push(fields.id);
    for (const name of FACET_FIELDS) this.addFacet(name, file, fields[name]);
    if (fields.expires) this.addFacet("expires", file, Date.parse(fields.expires));
    this.addFacet("instructionFile", file, instructionFileOf(fields));
    const [targets, callouts] = [new Set(wikilinksIn(body).map(({ target }) => target)), calloutsIn(body)];
    if (targets.size > 0) this.addFacet("wikilinks", file, [...targets]);
    if (callouts.length > 0) this.addFacet("callouts", file, callouts);
    for (const tag of new Set(tags.map((each) => each.toLowerCase()))) {
      if (!this.tagNumbers.has(tag)) this.tagNumbers.set(tag, this.tagNumbers.size);
      this.tagUses.push(file, this.tagNumbers.get(tag) as number);
    }
    return {
      state: [stateCode(status ?? "active")],
      pinned: [fields.pinned ? 1 : 0],
      idTail: [idTailHash(fields.id)],
      supersedesTail: [fields.supersedes ? idTailHash(fields.supersedes) : 0],
      type: [TYPES.indexOf(type)],
      importance: [fields.importance ?? 0],
      updated: [Date.parse(fields.updated)],
      titleHash: [hash32(title)],
      textHash: [hash53(JSON.stringify([title, aliases, tags]), body)],
      titleKey: [hash32(nameKey(title))],
      fileKey: [hash32(fileKey(this.names[file] as string))],
      lengths,
    };
  }

  private addFacet(name: keyof Facets, file: number, value: unknown): void {
    if (value !== undefined) addTo(this.facets, name, [file, value]);
  }
}
