/** A value that outlasts a reload, where the browser allows storage. A new `value` replaces it. */
export function remembered(key: "token" | "theme", value?: string): string | undefined {
  try {
    if (value !== undefined) localStorage.setItem(`engram-${key}`, value);
    return localStorage.getItem(`engram-${key}`) ?? undefined;
  } catch {
    return value;
  }
}
