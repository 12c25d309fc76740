import { EngramError } from "../errors.ts";
import { decodeFile } from "../store/read-file.ts";
import { readStream } from "../store/read-stream.ts";

/** All of standard input as text, refused as soon as it passes `limit` bytes. */
export async function readStdin(limit: number): Promise<string> {
  const bytes = await readStream(process.stdin, limit);
  if (!bytes) throw new EngramError("refused", `Standard input is larger than ${limit / 2 ** 20} MiB.`, "Send less.");
  const input = decodeFile(bytes);
  if ("code" in input)
    throw new EngramError("refused", `Standard input, line ${input.line}: ${input.message}.`, "Send it as UTF-8.");
  return input.text;
}
