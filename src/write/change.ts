import type { StoreFile } from "../store/entry-file.ts";
import type { Store } from "../store/stores.ts";

/** One file to create (no `before`), rewrite, or delete (no `text`). */
export interface Change {
  action: "add" | "edit" | "supersede" | "move" | "remove" | "repair" | "ingest" | "accept" | "reject" | "capture";
  store: Store;
  /** The file as it was read under the lock. */
  before?: StoreFile;
  text?: string;
  /** Names a rewritten file afresh after its id and title. A new file always is. */
  rename?: boolean;
  /** Lets the text through whatever the scan finds. */
  allowSecrets?: boolean;
  /** Spares the scan, so that an entry with a finding can still be retired or repaired. */
  addsNoText?: boolean;
  /** The caller has masked its secrets and dealt with its other findings, so it is not scanned again. */
  screened?: boolean;
}
