// Loaded into every command that a test starts, so that a busy machine cannot change an answer: a hook's deadlines
// move far off, and doctor's stopwatch stands still. A test of a deadline sets HOOK_UPTIME (seconds) or TIMER_STRETCH.
if (process.argv[2] === "hook") {
  const { HOOK_UPTIME = -600, TIMER_STRETCH = 100 } = process.env;
  const setRealTimeout = setTimeout;
  process.uptime = () => Number(HOOK_UPTIME);
  globalThis.setTimeout = (callback, ms, ...args) => setRealTimeout(callback, ms * TIMER_STRETCH, ...args);
}
if (process.argv[2] === "doctor") process.hrtime.bigint = () => 0n;
