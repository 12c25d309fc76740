import { readSync } from "node:fs";
import { EngramError } from "../errors.ts";
import { STDIN } from "./output.ts";

const WAIT_MS = 700;
const LIMIT_BYTES = 32 * 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;

interface PipeBinding {
  Pipe: new (type: number) => { open(descriptor: number): number };
  constants: { SOCKET: number };
}

/** Standard input, or what has come of it when the host leaves it open. */
export async function readHookInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  const take = (chunk: Buffer): boolean => {
    size += chunk.length;
    return size <= LIMIT_BYTES && chunks.push(chunk) > 0;
  };
  if (!readWaiting(take)) {
    await new Promise((done, fail) => {
      // One more turn of the loop reads what arrived while a busy machine kept this process waiting.
      setTimeout(() => setImmediate(done), WAIT_MS);
      process.stdin.on("end", done).on("error", fail);
      process.stdin.on("data", (chunk: Buffer) => take(chunk) || done(undefined));
    });
  }
  if (size > LIMIT_BYTES) throw new EngramError("refused", `The event is larger than ${LIMIT_BYTES / 2 ** 20} MiB.`);
  return Buffer.concat(chunks).toString();
}

/**
 * Takes what is already there, and says whether that was all. Setting up `process.stdin` is a tenth of a hook's time,
 * and a plain read would block for good on an open pipe. Only this binding makes it non-blocking at no cost.
 */
function readWaiting(take: (chunk: Buffer) => boolean): boolean {
  if (process.platform === "win32") return false;
  try {
    const { Pipe, constants } = (process as unknown as { binding(name: string): PipeBinding }).binding("pipe_wrap");
    if (new Pipe(constants.SOCKET).open(STDIN) !== 0) return false;
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(STDIN, chunk);
      if (length === 0 || !take(chunk.subarray(0, length))) return true;
    }
  } catch {
    // More is to come, or this Node has no such binding.
    return false;
  }
}
