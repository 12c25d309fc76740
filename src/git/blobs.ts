import { runGitForBytes } from "./run.ts";

export type Blob = Uint8Array | "absent" | "too large";

/** The bytes of each `<commit>:<path>`, in order. Names must hold no line break. */
export async function readBlobs(root: string, names: string[], maxBytes: number): Promise<Blob[]> {
  const headers = (await catFile(root, "--batch-check", names)).toString().split("\n");
  const sizes = names.map((_, at) => Number(/^[0-9a-f]+ blob (\d+)$/.exec(headers[at] ?? "")?.[1]));
  const wanted = names.filter((_, at) => Number(sizes[at]) <= maxBytes);
  const output = await catFile(root, "--batch", wanted);
  let end = -1;
  return sizes.map((size) => {
    if (Number.isNaN(size)) return "absent";
    if (size > maxBytes) return "too large";
    const start = output.indexOf("\n", end + 1) + 1;
    end = start + size;
    return start === 0 ? "absent" : output.subarray(start, end);
  });
}

async function catFile(root: string, mode: string, names: string[]): Promise<Buffer> {
  if (names.length === 0) return Buffer.alloc(0);
  return (await runGitForBytes(root, ["cat-file", mode], `${names.join("\n")}\n`)).stdout;
}
