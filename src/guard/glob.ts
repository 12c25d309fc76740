const BRACE_LIMIT = 64;

/**
 * Whether a relative path is, or lies under, something that `glob` names. A glob without a slash matches at any depth.
 * Globs come with cloned repositories, so none becomes a regular expression: time is at most glob × path length.
 */
export function matchesGlob(glob: string, path: string): boolean {
  const names = path.split("/").filter(Boolean);
  return (expandBraces(glob.replaceAll("\\", "/")) ?? [glob]).some((each) => {
    const parts = each.split("/").filter((part) => part !== "" && part !== ".");
    const anywhere = each.slice(0, -1).includes("/") ? [] : ["**"];
    return matchesSequence([...anywhere, ...parts, "**"], names, "**", matchesName);
  });
}

/** Whether one name fits a pattern with `*` and `?`, in any letter case. */
export function matchesName(pattern: string, name: string): boolean {
  return matchesSequence(pattern.toLowerCase(), name.toLowerCase(), "*", (a, b) => a === b || a === "?");
}

/** `a{b,c}` as `ab` and `ac`, or undefined when there would be too many. */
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

/** On a mismatch only the latest star takes one more item: whatever an earlier star could take, so can that one. */
function matchesSequence(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  star: string,
  fits: (part: string, item: string) => boolean,
): boolean {
  let [part, item, starPart, starItem] = [0, 0, -1, 0];
  while (item < items.length) {
    if (pattern[part] === star) {
      starPart = part++;
      starItem = item;
    } else if (part < pattern.length && fits(pattern[part] as string, items[item] as string)) {
      part++;
      item++;
    } else if (starPart >= 0) {
      part = starPart + 1;
      item = ++starItem;
    } else return false;
  }
  while (pattern[part] === star) part++;
  return part === pattern.length;
}
