interface Located {
  rule: string;
  /** 1-based. */
  line: number;
  /** 1-based, in UTF-16 code units. */
  column: number;
}

export interface SecretFinding extends Located {
  kind: "secret";
  /** A short one-way hash of the secret alone, so it does not depend on where the secret stands. */
  fingerprint: string;
}

export interface HazardFinding extends Located {
  kind: "injection" | "invisible";
}

/** Where a rule matched. It never holds the matched text. */
export type Finding = SecretFinding | HazardFinding;
