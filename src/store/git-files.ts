import { LIMITS } from "../entry/fields.ts";
import type { Problem } from "../entry/problem.ts";
import { EngramError } from "../errors.ts";
import { type Blob, readBlobs } from "../git/blobs.ts";
import { filesAt, type GitFile, unchangedSince } from "../git/history.ts";
import { readConfig } from "./config.ts";
import { ENTRY_NAME, type Listing, STAMP_WIDTH } from "./listing.ts";
import { decodeFile, NOT_REGULAR, type TextFile, tooLarge } from "./read-file.ts";
import { requireProject } from "./stores.ts";
import { ENGRAM_FOLDER, type Workspace } from "./workspace.ts";

/** The entries folder, as git names it from the project's root. */
export const ENTRIES_PATH = `${ENGRAM_FOLDER}/engrams/`;

const STAMP_DIGITS = 10;
const NO_BLOB: Problem = { code: "file_unreadable", message: "git does not have its content", hint: "Fetch it." };

/** A store's files as git holds them, in a commit or the index. They stand in for the folder on disk. */
export class GitFiles {
  /** A stamp is the blob's hash, so one cache serves every commit that has the same file. */
  readonly listing: Listing;
  private readonly root: string;
  private readonly commit: string | undefined;
  private readonly files: Map<string, GitFile>;
  private loaded = new Map<string, Blob | undefined>();

  /** `prefix` is the entries folder's path in `files`. Files outside it are left out. */
  constructor(root: string, files: GitFile[], { prefix = ENTRIES_PATH, commit }: { prefix?: string; commit?: string }) {
    this.commit = commit;
    this.root = root;
    this.files = new Map();
    const others: string[] = [];
    for (const file of files) {
      const name = file.path.slice(prefix.length);
      if (!file.path.startsWith(prefix) || /(?:^|\/)\./.test(name)) continue;
      if (ENTRY_NAME.test(name) || file.isLink) this.files.set(name, file);
      else others.push(name);
    }
    const names = [...this.files.keys()].sort();
    const stamps = new Float64Array(names.length * STAMP_WIDTH);
    names.forEach((name, position) => {
      const { blob, isLink } = this.files.get(name) as GitFile;
      for (let at = 0; at < STAMP_WIDTH && !isLink; at++) {
        stamps[position * STAMP_WIDTH + at] = Number.parseInt(
          blob.slice(at * STAMP_DIGITS, (at + 1) * STAMP_DIGITS),
          16,
        );
      }
    });
    this.listing = { names, stamps, others };
  }

  /** The names of the files that the entries folder still holds unchanged. */
  async sameOnDisk(): Promise<Set<string>> {
    const paths = this.commit ? await unchangedSince(this.root, this.commit, ENTRIES_PATH) : [];
    return new Set(paths.map((path) => path.slice(ENTRIES_PATH.length)));
  }

  /** Fetches, in one batch, the files that `read` will be asked for. */
  async load(names: string[]): Promise<void> {
    const hashes = names.map((name) => (this.files.get(name) as GitFile).blob);
    const blobs = await readBlobs(this.root, hashes, LIMITS.entryBytes);
    this.loaded = new Map(names.map((name, at) => [name, blobs[at]]));
  }

  read(name: string): TextFile | Problem {
    if (this.files.get(name)?.isLink) return NOT_REGULAR;
    const blob = this.loaded.get(name) ?? "absent";
    if (blob === "absent") return NO_BLOB;
    return blob === "too large" ? tooLarge(LIMITS.entryBytes) : decodeFile(Buffer.from(blob));
  }
}

/** The project's root, once it is clear that git can have its memory's history. */
export function requireHistory(workspace: Workspace): string {
  const { root, folder } = requireProject(workspace);
  if (!workspace.repository) {
    const message = `${root} is not in a git repository, so its memory has no history.`;
    throw new EngramError("not_found", message, "Run `git init`, and commit .engram.");
  }
  if (readConfig(folder, "project").tracked !== false) return root;
  const message = "This project's memory is untracked, so git has no history of it.";
  throw new EngramError("not_found", message, "To keep one, run `engram config set tracked on` and commit .engram.");
}

/** Undefined when the commit has no project memory. */
export async function committedFiles(root: string, commit: string): Promise<GitFiles | undefined> {
  const files = await filesAt(root, commit, ENGRAM_FOLDER);
  return files.length > 0 ? new GitFiles(root, files, { commit }) : undefined;
}
