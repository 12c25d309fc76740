import { join } from "node:path";

/**
 * Installed on demand, as it is many times the size of engram. Before raising the version, know that 1.30
 * uploads telemetry by default and has no build for Intel Macs.
 */
export const RUNTIME = { name: "onnxruntime-node", version: "1.23.2", megabytes: 97 };

/** Where search by meaning keeps what it installed. */
export function semanticFiles(home: string) {
  const folder = join(home, "models", "semantic");
  return {
    folder,
    runtime: join(folder, "runtime"),
    weights: join(folder, "model.onnx"),
    tokenizer: join(folder, "tokenizer.json"),
    /** Holds a hash of the other files, so that no search has to compute it. Written last. */
    fingerprint: join(folder, "fingerprint"),
  };
}
