import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { EngramError, unlessMissing } from "../errors.ts";
import { writeFileAtomic } from "../store/atomic-file.ts";
import { readTextFile } from "../store/read-file.ts";
import { refuseLink } from "../store/stores.ts";
import { type ChainReport, verifyChain } from "./verify.ts";

const SEAL_BYTES = 2 ** 20;
const CHAIN_ID = /^[0-9a-f]{16}$/;

/** Says that a chain had `hash` at its head when it was `receipts` long. */
export interface Seal {
  version: 1;
  chain: string;
  receipts: number;
  hash: string;
  time: string;
}

interface SealResult {
  /** The file's name, as the repository gave it. */
  file: string;
  /** `elsewhere` is a seal of a chain that is not on this machine. `unchecked` lies past a bad receipt. */
  state: "holds" | "elsewhere" | "unchecked" | "shortened" | "rewritten" | "unreadable";
  message: string;
}

export interface SealedReport extends ChainReport {
  seals: SealResult[];
}

/** The seal for the chain's head, and the name and text of its file. The caller holds the chain's lock. */
export function createSeal(path: string, folder: string, now: number): { seal: Seal; name: string; text: string } {
  const { head, bad, seals } = verifySealed(path, folder);
  const cause = (bad ?? seals.find(contradictsChain))?.message;
  if (cause) {
    throw new EngramError("refused", `${path} cannot be sealed. ${cause}`, "Run `engram provenance verify`.");
  }
  if (head.seq === 0) throw new EngramError("not_found", `There are no receipts to seal in ${path}.`);
  const chain = chainId(path) ?? randomBytes(8).toString("hex");
  if (chain !== chainId(path)) writeFileAtomic(idPath(path), `${chain}\n`);
  const seal: Seal = { version: 1, chain, receipts: head.seq, hash: head.hash, time: new Date(now).toISOString() };
  return { seal, name: `${chain}-${head.seq}.json`, text: `${JSON.stringify(seal, null, 2)}\n` };
}

/** Verifies the chain, and in the same pass the seals in `folder`, which may have come with a clone. */
export function verifySealed(path: string, folder: string): SealedReport {
  refuseLink(folder);
  const names = (unlessMissing(() => readdirSync(folder)) ?? []).filter((name) => /\.json$/i.test(name)).sort();
  const found = names.map((file) => ({ file, seal: readSeal(join(folder, file)) }));
  const hashes = new Map(found.map(({ seal }) => [seal?.receipts, ""]));
  const report = verifyChain(path, ({ seq, hash }) => hashes.has(seq) && hashes.set(seq, hash));
  const own = chainId(path);

  const judge = (seal: Seal | undefined): [SealResult["state"], string] => {
    if (!seal) return ["unreadable", "The file is not a seal."];
    const { chain, receipts, hash } = seal;
    if (hashes.get(receipts) === hash) return ["holds", `The first ${receipts} receipts are as they were sealed.`];
    if (chain !== own) return ["elsewhere", "It seals a chain that is not on this machine."];
    if (receipts <= report.head.seq) return ["rewritten", `Receipt ${receipts} is not the one that was sealed.`];
    if (report.bad) return ["unchecked", `The chain breaks before receipt ${receipts}.`];
    return ["shortened", `${receipts} receipts were sealed, and the chain has ${report.head.seq}.`];
  };
  const seals = found.map(({ file, seal }) => {
    const [state, message] = judge(seal);
    return { file, state, message };
  });
  const sealsHold = !seals.some((seal) => contradictsChain(seal) || seal.state === "unreadable");
  return { ...report, ok: report.ok && sealsHold, seals };
}

function contradictsChain({ state }: SealResult): boolean {
  return state === "shortened" || state === "rewritten";
}

/** The id lies beside the chain: one kept inside would change with a rewrite, which would then pass for a teammate's chain. */
function idPath(path: string): string {
  return `${path.replace(/\.jsonl$/, "")}.id`;
}

function chainId(path: string): string | undefined {
  return CHAIN_ID.exec(textOf(idPath(path)).trim())?.[0];
}

function readSeal(path: string): Seal | undefined {
  try {
    const { version, chain, receipts, hash, time } = JSON.parse(textOf(path));
    const valid =
      version === 1 && CHAIN_ID.test(chain) && /^[0-9a-f]{64}$/.test(hash) && Number.isSafeInteger(receipts);
    return valid && receipts > 0 ? { version, chain, receipts, hash, time } : undefined;
  } catch {
    return undefined;
  }
}

function textOf(path: string): string {
  const file = readTextFile(path, SEAL_BYTES);
  return file && "text" in file ? file.text : "";
}
