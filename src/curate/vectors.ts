/** A text's terms, each with how often it counts. */
export type Counts = Map<number, number>;

/** Of length 1. Its terms are numbered from 0. */
export interface Vector {
  terms: number[];
  weights: Float32Array;
  /** The sum of the weights. */
  total: number;
}

/** Keeps a word that two of five entries share from looking common. */
const ASSUMED_TEXTS = 200;

/** The TF-IDF vectors of some texts. */
export class Vectors {
  readonly vectors: Vector[] = [];
  /** How many texts have each term. */
  readonly frequencies: number[] = [];
  private readonly numbers = new Map<number, number>();
  private readonly rarities: number[];

  constructor(texts: Iterable<Counts>) {
    const { vectors, frequencies, numbers } = this;
    for (const counts of texts) {
      const vector: Vector = { terms: [], weights: new Float32Array(counts.size), total: 0 };
      counts.forEach((count, term) => {
        const number = numbers.get(term) ?? numbers.size;
        if (number === numbers.size) numbers.set(term, number);
        frequencies[number] = (frequencies[number] ?? 0) + 1;
        vector.weights[vector.terms.length] = 1 + Math.log(count);
        vector.terms.push(number);
      });
      vectors.push(vector);
    }
    this.rarities = frequencies.map((frequency) => this.rarityAt(frequency));
    for (const vector of vectors) this.weigh(vector);
  }

  rarity(term: number): number {
    return this.rarities[this.numbers.get(term) ?? this.rarities.length] ?? this.rarityAt(1);
  }

  private rarityAt(frequency: number): number {
    return Math.log((this.vectors.length + ASSUMED_TEXTS) / Math.max(2, frequency));
  }

  private weigh(vector: Vector): void {
    const { terms, weights } = vector;
    let squares = 0;
    for (let at = 0; at < terms.length; at++) {
      weights[at] = (weights[at] as number) * (this.rarities[terms[at] as number] as number);
      squares += (weights[at] as number) ** 2;
    }
    for (let at = 0; at < terms.length; at++) {
      weights[at] = (weights[at] as number) / Math.sqrt(squares);
      vector.total += weights[at] as number;
    }
  }
}
