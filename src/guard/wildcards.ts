const BRACE_LIMIT = 64;

/**
 * Whether a word fits a pattern with `*` and `?`, in any letter case. Unlike in a path glob, `*` takes slashes too.
 * Patterns come with cloned repositories, so none becomes a regular expression.
 */
export function matchesName(pattern: string, name: string): boolean {
  const text = name.toLowerCase();
  const pieces = pattern.toLowerCase().split("*");
  const fitsAt = (piece: string, start: number): boolean => {
    for (let at = 0; at < piece.length; at++) if (piece[at] !== "?" && piece[at] !== text[start + at]) return false;
    return true;
  };
  let from = 0;
  for (const [index, piece] of pieces.entries()) {
    // The last piece ends the text, the first starts it, and the earliest fit serves every other.
    const latest = text.length - piece.length;
    let start = index === pieces.length - 1 ? Math.max(from, latest) : from;
    while (start <= latest && !fitsAt(piece, start)) start++;
    if (start > latest || (index === 0 && start > 0)) return false;
    from = start + piece.length;
  }
  return true;
}

/** `a{b,c}` as `ab` and `ac`, in the shell's order and leaving `{}` alone, or undefined when there would be too many. */
export function expandBraces(text: string): string[] | undefined {
  const texts = [text];
  for (let at = 0; at < texts.length; ) {
    const current = texts[at] as string;
    const group = /\{([^{},]*,[^{}]*)\}/.exec(current);
    if (!group) {
      at++;
      continue;
    }
    const choices = (group[1] as string).split(",");
    if (texts.length + choices.length > BRACE_LIMIT) return undefined;
    const [before, after] = [current.slice(0, group.index), current.slice(group.index + group[0].length)];
    texts.splice(at, 1, ...choices.map((choice) => before + choice + after));
  }
  return texts;
}
