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
      // With nothing pending, leaving at once spares the wait for V8's background work and the teardown.
      if (process.getActiveResourcesInfo().length === 0) process.exit(exitCode);
      process.exitCode = exitCode;
    });
}
