const MOST_ALTERNATIVES = 64;
const LONGEST_GLOB = 1000;

/**
 * Whether a path (forward slashes, from the project root) is one that `glob` names, or lies inside one.
 * `*`, `**`, `?` and `{a,b}` are special, and a glob with no slash matches at any depth, as in .gitignore.
 * Globs come with a clone, so they are never made into regular expressions, as picomatch would.
 */
export function matchesGlob(glob: string, path: string): boolean {
  const names = path.split("/");
  return patternsOf(glob).some((pattern) => matchesWildcards([...pattern, "**"], names, "**", matchesName));
}

/** Whether `glob` singles out something inside `folder`. One that could match in any folder does not. */
export function reachesInto(glob: string, folder: string): boolean {
  const names = folder.split("/");
  return patternsOf(glob).some((pattern) => {
    const anyDepth = pattern.indexOf("**");
    const compared = anyDepth === -1 ? names : names.slice(0, anyDepth);
    return anyDepth !== 0 && compared.every((name, at) => matchesName(pattern[at] ?? "", name));
  });
}

function patternsOf(glob: string): string[][] {
  if (glob.length > LONGEST_GLOB) return [];
  return (expandBraces(glob.replaceAll("\\", "/")) ?? []).map((each) => {
    const pattern = each.split("/").filter((name) => name !== "" && name !== ".");
    return each.slice(0, -1).includes("/") ? pattern : ["**", ...pattern];
  });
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
    if (texts.length + choices.length > MOST_ALTERNATIVES) return undefined;
    const [before, after] = [current.slice(0, group.index), current.slice(group.index + group[0].length)];
    texts.splice(at, 1, ...choices.map((choice) => before + choice + after));
  }
  return texts;
}

/** Whether a word fits a pattern with `*` and `?`, in any letter case. Unlike in a path glob, `*` takes slashes too. */
export function matchesWord(pattern: string, word: string): boolean {
  return matchesName(pattern.toLowerCase(), word.toLowerCase());
}

function matchesName(pattern: string, name: string): boolean {
  return (
    pattern === name || matchesWildcards(pattern, name, "*", (wanted, found) => wanted === "?" || wanted === found)
  );
}

/** On a mismatch only the latest star takes more, which bounds the work by the product of the two lengths. */
function matchesWildcards(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  star: string,
  matches: (wanted: string, found: string) => boolean,
): boolean {
  let [at, starAt, starEnd] = [0, -1, 0];
  for (let item = 0; item < items.length; ) {
    const wanted = pattern[at];
    if (wanted === star) [starAt, starEnd] = [at++, item];
    else if (wanted !== undefined && matches(wanted, items[item] as string)) [at, item] = [at + 1, item + 1];
    else if (starAt === -1) return false;
    else [at, item] = [starAt + 1, ++starEnd];
  }
  while (pattern[at] === star) at++;
  return at === pattern.length;
}
