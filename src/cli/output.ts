import { fstatSync, writeSync } from "node:fs";
import { systemCode } from "../errors.ts";
import { printable } from "../text/printable.ts";

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/** Asks Node's streams, which take 5 ms to set up, only about a device: pipes and files are no terminal. */
export function isTerminal(descriptor: typeof STDIN | typeof STDOUT | typeof STDERR): boolean {
  if (!fstatSync(descriptor).isCharacterDevice()) return false;
  return (descriptor === STDIN ? process.stdin : streamOf(descriptor)).isTTY === true;
}

/** Writes data as it is. The caller has made users' text printable. */
export function print(text: string): void {
  write(STDOUT, text);
}

/** Writes one message to stderr. */
export function say(message: string): void {
  write(STDERR, `${printable(message)}\n`);
}

export function write(descriptor: typeof STDOUT | typeof STDERR, text: string): void {
  if (process.platform === "win32" && isTerminal(descriptor)) {
    // Only the stream converts UTF-8 for the Windows console.
    streamOf(descriptor).write(text);
    return;
  }
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const code = systemCode(error);
      // The reader has all that it wants, as with `| head`.
      if (code === "EPIPE" || code === "EOF" || code === "ECONNRESET") return;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function streamOf(descriptor: typeof STDOUT | typeof STDERR): NodeJS.WriteStream {
  return descriptor === STDOUT ? process.stdout : process.stderr;
}
