// library-call.mjs <operation> <input as JSON> [calls]: calls the library, and prints the last call's milliseconds.
const engram = await import("../dist/library/index.js");
const [operation, input, calls = 1] = process.argv.slice(2);
const workspace = await engram.openWorkspace();
let elapsed;
for (let call = 0; call < Number(calls); call++) {
  const start = performance.now();
  await engram[operation](workspace, JSON.parse(input));
  elapsed = performance.now() - start;
}
console.log(elapsed);
