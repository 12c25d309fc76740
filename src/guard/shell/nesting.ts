/** Whether more than `limit` brackets are ever open. The parser's time grows faster than its input when many are. */
export function nestsDeeperThan(limit: number, text: string): boolean {
  let open = 0;
  for (const [bracket] of text.matchAll(/[(){}[\]]/g)) {
    open = "({[".includes(bracket) ? open + 1 : Math.max(0, open - 1);
    if (open > limit) return true;
  }
  return false;
}
