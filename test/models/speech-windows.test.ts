import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SAMPLES_A_SECOND } from "../../src/models/speech-sound.ts";
import { listenThrough } from "../../src/models/speech-windows.ts";
import { temporaryFolder } from "../support/folders.ts";

function soundOf(seconds, byte = 32) {
  const folder = temporaryFolder({ "sound.wav": Buffer.alloc(44 + 2 * SAMPLES_A_SECOND * seconds, byte) });
  return { path: join(folder, "sound.wav"), seconds };
}

test("every sentence is heard whole and once, wherever the windows' edges fall", async () => {
  const { path } = soundOf(100);
  const lengths = fc.array(fc.integer({ min: 3, max: 10 }), { minLength: 1, maxLength: 10 });
  const property = fc.asyncProperty(lengths, fc.integer({ min: 1, max: 10 }), async (lengths, patience) => {
    let seconds = 0;
    const said = lengths.map((length, n) => {
      seconds += length;
      return { from: seconds - length, to: seconds, words: `sentence ${n}` };
    });
    let at = 0;
    const listen = async () =>
      said
        .filter(({ from }) => from >= at && from < at + 30)
        .slice(0, patience)
        .flatMap(({ from, to, words }) => (to > at + 30 ? [from - at, "cut"] : [from - at, words, to - at]));
    const text = await listenThrough({ path, seconds }, listen, (reached) => {
      at = reached;
    });
    expect(text.match(/^[sc].*/gm)).toEqual(said.map(({ words }) => words));
  });
  await fc.assert(property, { numRuns: 15 });
});

test("times count from the start of the sound, and words stay text", async () => {
  const answers = [[], [1, "a <b> -->\nc", 4.5]];
  const text = await listenThrough(soundOf(35), async () => answers.shift(), Boolean);
  expect(text).toBe("WEBVTT\n\n00:00:31.000 --> 00:00:34.500\na &lt;b&gt; --&gt; c\n");
});

test("silence never reaches the model", async () => {
  expect(await listenThrough(soundOf(5, 0), async () => [0, "Thank you.", 5], Boolean)).toBe("WEBVTT\n");
});
