import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { systemCode } from "../errors.ts";
import { shorten } from "../text/shorten.ts";
import { RUNTIME, semanticFiles } from "./semantic-files.ts";

export interface Embedder {
  /** Differs between any two models whose vectors differ. */
  fingerprint: string;
  /** A vector of length 1. */
  embed(text: string): Promise<Float32Array>;
}

interface Runtime {
  Tensor: new (type: "int64", data: BigInt64Array, shape: number[]) => unknown;
  InferenceSession: { create(path: string, options: object): Promise<Session> };
}

interface Session {
  inputNames: string[];
  run(inputs: Record<string, unknown>): Promise<Record<string, { data: Float32Array } | undefined>>;
}

const MOST_TOKENS = 256;
const MOST_THREADS = 4;

let loaded: { key: string; embedder: Promise<Embedder> } | undefined;

/** The installed model. A process loads it once, and again only after another was installed. */
export async function loadEmbedder(home: string): Promise<Embedder> {
  const fingerprint = readFileSync(semanticFiles(home).fingerprint, "utf8");
  const key = `${home}\0${fingerprint}`;
  if (loaded?.key !== key) loaded = { key, embedder: openEmbedder(semanticFiles(home), fingerprint) };
  return loaded.embedder.catch((error: unknown) => {
    loaded = undefined;
    throw error;
  });
}

export async function openEmbedder(
  files: Record<"runtime" | "weights" | "tokenizer", string>,
  fingerprint: string,
): Promise<Embedder> {
  const path = join(files.runtime, "node_modules", RUNTIME.name);
  const { InferenceSession, Tensor }: Runtime = createRequire(path)(path);
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(files.tokenizer, "utf8")), {});
  const session = await InferenceSession.create(files.weights, {
    intraOpNumThreads: Math.min(MOST_THREADS, Math.ceil(availableParallelism() / 2)),
    logSeverityLevel: 4,
  });
  return {
    fingerprint,
    // One text a run: a quantised model scales a batch as a whole, so a vector would depend on its neighbours.
    async embed(text) {
      const { ids } = tokenizer.encode(text);
      ids.splice(MOST_TOKENS - 1, ids.length - MOST_TOKENS);
      const inputs = session.inputNames.map((name) => {
        const values = name === "input_ids" ? ids : ids.map(() => Number(name === "attention_mask"));
        return [name, new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length])];
      });
      const tokens = (await session.run(Object.fromEntries(inputs))).last_hidden_state?.data;
      if (!tokens) throw new Error("the model has no last_hidden_state output");
      return meanDirection(tokens, tokens.length / ids.length);
    },
  };
}

/** The mean of vectors that lie end to end, scaled to length 1. */
function meanDirection(vectors: Float32Array, width: number): Float32Array {
  const sum = new Float32Array(width);
  for (let start = 0; start < vectors.length; start += width) {
    for (let at = 0; at < width; at++) sum[at] = (sum[at] as number) + (vectors[start + at] as number);
  }
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}

/** Why the model could not be used, in a few words. */
export function reasonOf(error: unknown): string {
  if (systemCode(error) === "ENOENT") return "the model is not installed";
  return shorten(String(error instanceof Error ? error.message : error).split("\n")[0] ?? "", 200).replace(/\.$/, "");
}
