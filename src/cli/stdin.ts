import { EngramError } from "../errors.ts";
import { decodeFile } from "../store/read-file.ts";

/** All of standard input as text, refused as soon as it passes `limit` bytes. */
export async function readStdin(limit: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit)
      throw new EngramError("refused", `Standard input is larger than ${limit / 2 ** 20} MiB.`, "Send less.");
    chunks.push(chunk);
  }
  const input = decodeFile(Buffer.concat(chunks));
  if ("code" in input)
    throw new EngramError("refused", `Standard input, line ${input.line}: ${input.message}.`, "Send it as UTF-8.");
  return input.text;
}
