/** An entry's sections, one vector after another, at a byte a number. */
export interface EntryVectors {
  values: Int8Array;
  /** For each section, what gives its vector length 1. Then what gives their sum length 1. */
  scales: Float32Array;
}

export function quantise(sections: Float32Array[]): EntryVectors {
  const width = sections[0]?.length ?? 0;
  const values = new Int8Array(sections.length * width);
  const scales = new Float32Array(sections.length + 1);
  sections.forEach((vector, section) => {
    const largest = Math.max(...vector.map(Math.abs));
    const bytes = Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
    values.set(bytes, section * width);
    scales[section] = 1 / (Math.hypot(...bytes) || 1);
  });
  scales[sections.length] = 1;
  scales[sections.length] = 1 / (Math.hypot(...wholeVector({ values, scales })) || 1);
  return { values, scales };
}

/** The mean of two cosines: with the entry's closest section, and with the entry as a whole. */
export function similarity(query: Float32Array, { values, scales }: EntryVectors): number {
  const [width, sections] = [query.length, scales.length - 1];
  let [closest, sum] = [-1, 0];
  for (let section = 0; section < sections; section++) {
    const start = section * width;
    // Two sums, so that the processor need not wait for each addition.
    let [even, odd] = [0, 0];
    for (let at = 0; at < width - 1; at += 2) {
      even += (query[at] as number) * (values[start + at] as number);
      odd += (query[at + 1] as number) * (values[start + at + 1] as number);
    }
    const cosine = (even + odd) * (scales[section] as number);
    closest = Math.max(closest, cosine);
    sum += cosine;
  }
  return (closest + sum * (scales[sections] as number)) / 2;
}

/** The direction of all of an entry's sections together. */
export function wholeVector({ values, scales }: EntryVectors): Float32Array {
  const sections = scales.length - 1;
  const whole = new Float32Array(values.length / sections);
  values.forEach((value, at) => {
    const scale = (scales[Math.floor(at / whole.length)] as number) * (scales[sections] as number);
    whole[at % whole.length] = (whole[at % whole.length] as number) + value * scale;
  });
  return whole;
}
