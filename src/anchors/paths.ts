/** Whether a path from an entry is, by its spelling alone, inside the work tree and outside any `.git`. */
export function isTreePath(path: string): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they would split a request to git in two
  if (path.length > 4096 || /[\x00-\x1f\\]|^[a-z]:/i.test(path)) return false;
  return path.split("/").every((part) => !/^(\.{0,2}|\.git)$/i.test(part));
}
