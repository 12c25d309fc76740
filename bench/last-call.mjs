/**
 * For a script that is given `<name> <input as JSON> <calls>`: makes the calls, and prints the last one's milliseconds.
 * `{call}` in the input stands for a text that differs each time.
 */
export async function timeLastCall(call) {
  const [name, input, calls] = process.argv.slice(2);
  let elapsed;
  for (let number = 0; number < Number(calls); number++) {
    const start = performance.now();
    await call(name, JSON.parse(input.replaceAll("{call}", `${process.pid}-${number}`)));
    elapsed = performance.now() - start;
  }
  console.log(elapsed);
}
