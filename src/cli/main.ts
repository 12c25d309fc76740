const argv = process.argv.slice(2);

if (argv[0] === "hook" && argv.length > 1 && !argv.includes("--help") && !argv.includes("-h")) {
  // Hooks skip the flag parser for speed, and always exit with 0, as any other code can block the host.
  const exit = (): never => process.exit(0);
  import("./hook.ts").then(({ runHook }) => runHook(argv.slice(1))).then(exit, exit);
} else {
  import("./program.ts")
    .then(({ runProgram }) => runProgram(argv))
    .catch(async (error: unknown) => (await import("./failure.ts")).reportFailure(error))
    .then((exitCode) => {
      // Once nothing is pending, leaving at once spares the time of tearing the heap down.
      process.once("beforeExit", () => process.exit(exitCode));
      process.exitCode = exitCode;
    });
}
