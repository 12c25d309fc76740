import { checkConfig } from "../../check/check-store.ts";
import type { Verdict } from "../../context/events.ts";
import { LIMITS } from "../../entry/fields.ts";
import { readFields } from "../../entry/parse.ts";
import { scanText } from "../../scan/scan.ts";
import { readStoreFile } from "../../store/entry-file.ts";
import { describeFinding, findingKey } from "../../store/findings.ts";
import type { StoreWrite } from "./store-writes.ts";

/** Holds a direct write to the store's own scan policy, as `add` would be. */
export async function secretVerdict(writes: StoreWrite[], mayRefuse: boolean): Promise<Verdict | undefined> {
  let warning: Verdict | undefined;
  for (const { store, file, text } of writes) {
    const { policy } = checkConfig(store);
    if (!text || policy === "off") continue;
    const secrets = (await scanText(text.slice(0, LIMITS.entryBytes))).filter(({ kind }) => kind === "secret");
    if (secrets.length === 0) continue;
    const before = readStoreFile(store, file.replace(/^engrams\//, ""));
    const accepted = new Set(before && "text" in before ? readFields(before.text).fields.accepted : []);
    const fresh = secrets.find((finding) => !accepted.has(findingKey(finding)));
    if (!fresh) continue;
    const reason = `engram: this write to ${store.scope} memory holds ${describeFinding(fresh)}. Name where the secret is kept, not its value.`;
    if (mayRefuse && policy === "block") return { action: "block", reason };
    warning ??= { action: "warn", reason };
  }
  return warning;
}
