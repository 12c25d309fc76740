import type { StoreFile } from "../store/entry-file.ts";
import type { Store } from "../store/stores.ts";

/** One file to create (no `before`), rewrite, or delete (no `text`). */
export interface Change {
  action: "add" | "edit" | "supersede" | "move" | "remove";
  store: Store;
  /** The file as it was read under the lock. */
  before?: StoreFile;
  text?: string;
  /** Names a rewritten file afresh after its id and title. A new file always is. */
  rename?: boolean;
}
