import { createHash } from "node:crypto";
import { EngramError } from "../errors.ts";
import type { Workspace } from "../store/workspace.ts";

export interface HubFile {
  path: string;
  bytes: number;
  sha256: string;
}

const SILENCE_MS = 120_000;

/** One file of a model from Hugging Face, or the mirror in HF_ENDPOINT, checked against its known hash. */
export async function download(
  { name, revision }: { name: string; revision: string },
  file: HubFile,
  onProgress: Workspace["onProgress"],
): Promise<Buffer> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const url = `${hub}/${name}/resolve/${revision}/${file.path}`;
  const report = (bytes: number) =>
    onProgress?.(Math.ceil(bytes / 1000), Math.ceil(file.bytes / 1000), `${file.path}, kB`);
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("the server stopped answering")), SILENCE_MS);
  try {
    const response = await fetch(url, { signal: stalled.signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const chunks: Uint8Array[] = [];
    let received = 0;
    for await (const chunk of response.body ?? []) {
      received += chunk.length;
      if (received > file.bytes) break;
      chunks.push(chunk);
      timer.refresh();
      report(received);
    }
    const content = Buffer.concat(chunks);
    if (createHash("sha256").update(content).digest("hex") !== file.sha256)
      throw new Error("it is not the expected file");
    return content;
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    const hint = "Try again, set HF_ENDPOINT to a mirror, or name a folder that holds the model with --model.";
    throw new EngramError("io", `Could not download ${url.replace(/\/\/[^/]*@/, "//")}: ${message}.`, hint);
  } finally {
    clearTimeout(timer);
    report(file.bytes);
  }
}
