import { execa } from "execa";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs `tidy` before a signal ends this process, until the returned function is called. */
export function beforeInterrupt(tidy: () => void): () => void {
  const passOn = (signal: NodeJS.Signals): void => {
    try {
      tidy();
    } finally {
      process.kill(process.pid, signal);
    }
  };
  for (const signal of SIGNALS) process.once(signal, passOn);
  return () => {
    for (const signal of SIGNALS) process.off(signal, passOn);
  };
}

/** Ends a process and all that it started. Except on Windows, it must have been started detached. */
export function endTree(pid: number | undefined): void {
  if (pid === undefined) return;
  if (process.platform === "win32") return void execa("taskkill", ["/pid", String(pid), "/t", "/f"], { reject: false });
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The whole group has ended already.
  }
}
