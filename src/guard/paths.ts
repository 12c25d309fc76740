/** Stands for text that only a running shell would know, such as an inherited variable. */
export const UNKNOWN = "\ue000";

/** Where a call is made. All are absolute paths. */
export interface Place {
  cwd: string;
  /** The user's home folder. */
  home: string;
  /** The personal engram folder. */
  engramHome: string;
  /** The project root, which globs are relative to. Outside a project, the work tree or else `cwd`. */
  root: string;
  /** The top of the git work tree, when it lies above `root`. */
  workTree?: string;
  /** The system's temporary folder, when it is not /tmp. */
  temp?: string;
}

/** A place whose paths are in the form that `resolvePath` gives. */
export type Site = Required<Place>;

export function siteOf({ cwd, home, engramHome, root, workTree = root, temp = "/tmp" }: Place): Site {
  const folders = Object.entries({ cwd, home, engramHome, root, workTree, temp });
  return Object.fromEntries(folders.map(([name, path]) => [name, resolvePath("/", path)])) as Site;
}

/**
 * An absolute path with forward slashes, with `C:\x` as Git Bash writes it (`/c/x`), whatever system this runs on.
 * It starts with UNKNOWN when its place cannot be told. The disk is not asked.
 */
export function resolvePath(cwd: string, path: string): string {
  const slashed = path.replaceAll("\\", "/").replace(/^([a-z]):(?=\/|$)/i, (_, drive) => `/${drive.toLowerCase()}`);
  const whole = slashed.startsWith("/") || slashed.startsWith(UNKNOWN) ? slashed : `${cwd}/${slashed}`;
  let rooted = whole.startsWith("/");
  let segments: string[] = [];
  for (const segment of whole.split("/")) {
    if (segment === "" || segment === ".") continue;
    if (segment !== "..") segments.push(segment);
    else if (segments.pop()?.includes(UNKNOWN)) [rooted, segments] = [false, [UNKNOWN]];
  }
  return (rooted ? "/" : "") + segments.join("/");
}

/** The part of `path` below `folder`, "" for the folder itself. Letter case is ignored, as macOS and Windows do. */
export function below(folder: string, path: string): string | undefined {
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  const inside = `${path}/`.slice(0, prefix.length).toLowerCase() === prefix.toLowerCase();
  return inside ? path.slice(prefix.length) : undefined;
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

export function withHome(path: string, home: string): string {
  return /^~(?:[/\\]|$)/.test(path) ? home + path.slice(1) : path;
}
