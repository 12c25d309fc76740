import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const script = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Runs Node in the store to its end. A failure stops the benchmark, since its time would mean nothing. */
export function runNode({ root, env }, args, input) {
  const options = { cwd: root, env, input, encoding: "utf8", maxBuffer: 2 ** 30, stdio: Array(4).fill("pipe") };
  const start = performance.now();
  const { status, stdout, stderr, output, error } = spawnSync(process.execPath, args, options);
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${error ?? stderr}`);
  return { ms, stdout, report: output[3] };
}

/** Times a case against the floor in back-to-back pairs, so that a change in the machine's load touches both. */
export function measure(store, row, runs) {
  let turn = 0;
  const runCase = (flags = []) => {
    const given = { ...store, turn: turn++ };
    const prepared = row.before?.(given);
    return runNode(store, [...flags, ...row.args(given, prepared)], row.input?.(given));
  };
  // Fills the system's file cache, and indexes what the last case wrote.
  runCase();
  const pairs = Array.from({ length: Math.min(runs, row.mostRuns ?? runs) }, () => {
    const { ms, stdout } = runCase();
    return { ms: row.timesItself ? Number(stdout) : ms, floor: runNode(store, [script("floor.cjs")]).ms };
  });
  const ratios = pairs.map(({ ms, floor }) => ms / floor);
  return {
    ms: median(pairs.map(({ ms }) => ms)),
    floor: median(pairs.map(({ floor }) => floor)),
    ratio: median(ratios),
    range: [Math.min(...ratios), Math.max(...ratios)],
    peakBytes: row.memory && Number(runCase(["--require", script("peak-memory.cjs")]).report) * 1024,
  };
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
