// Preloaded into a measured process, to write its peak resident memory in KiB to descriptor 3.
const { readFileSync, writeSync } = require("node:fs");

process.on("exit", () => {
  // On Linux, maxRSS starts at the size of the parent process.
  const peak =
    process.platform === "linux"
      ? /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]
      : process.resourceUsage().maxRSS;
  writeSync(3, String(peak));
});
