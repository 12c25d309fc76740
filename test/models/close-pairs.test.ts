import fc from "fast-check";
import { expect, test } from "vitest";
import { closePairs } from "../../src/models/close-pairs.ts";

const WIDTH = 384;

function unit(values) {
  const length = Math.hypot(...values);
  return Float32Array.from(values, (value) => value / length);
}

test("nearly every close pair is found among thousands of vectors, and no other", () => {
  const numbers = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { numRuns: 2200 * WIDTH, seed: 1 });
  const random = Array.from({ length: 2200 }, (_, at) => unit(numbers.slice(at * WIDTH, (at + 1) * WIDTH)));
  const near = random.splice(2000).map((noise, at) => unit(noise.map((value, i) => random[at][i] + 0.4 * value)));
  const pairs = closePairs([...random, ...near], 0.9);
  expect(pairs.length).toBeGreaterThanOrEqual(196);
  expect(pairs.filter(({ a, b }) => b !== a + 2000)).toEqual([]);
});

test("many copies of one vector give few pairs each, and all are in one", () => {
  const pairs = closePairs(Array(1000).fill(unit(Array(WIDTH).fill(1))), 0.9);
  expect(pairs.length).toBeLessThanOrEqual(6000);
  expect(new Set(pairs.flatMap(({ a, b }) => [a, b])).size).toBe(1000);
});
