import { EngramError } from "../errors.ts";
import { ingest } from "../operations/ingest/ingest.ts";
import { arrivalsIn } from "../operations/ingest/watch.ts";
import type { Call } from "./command.ts";
import type { IngestOptions } from "./commands/ingest.ts";
import { reportFailure } from "./failure.ts";
import { presentIngest } from "./ingest-report.ts";
import { say } from "./output.ts";

/** Runs until it is interrupted. Only the first batch can end it, since that one shows wrong usage. */
export async function watchFolder(
  call: Call<IngestOptions>,
  folder: string,
  input: Pick<IngestOptions, "as" | "accept" | "scope">,
): Promise<void> {
  if (call.args.length > 0) throw new EngramError("usage", "--watch takes one folder, and no other sources.");
  let isWatching = false;
  for await (const sources of arrivalsIn(call.workspace, folder)) {
    try {
      await presentIngest(call, await ingest(call.workspace, { ...input, sources }));
    } catch (error) {
      if (!isWatching || !(error instanceof EngramError)) throw error;
      reportFailure(error);
    }
    if (!isWatching) say(`Watching ${folder}. Stop with Ctrl-C.`);
    isWatching = true;
  }
}
