import { matchesWord } from "../../text/glob.ts";
import { below, resolvePath, type Site, UNKNOWN } from "../paths.ts";
import type { FileUse, Step } from "../shell/step.ts";
import type { Surroundings } from "./rule.ts";

const TEMPORARY = ["/tmp", "/var/tmp", "/private/tmp", "/var/folders", "/private/var/folders", "/dev/shm"];
/** What tools make again on their own, and people clear routinely. */
const REMADE =
  /\/(?:\.cache|caches)\/[^/]|\/(?:node_modules|__pycache__|deriveddata|_cacache|_npx|\.gradle\/caches)(?:\/|$)|^\/var\/lib\/apt\/lists|^\/var\/cache\//i;

/** A recursive delete of the work tree, of its history, or of anything outside it but temporary files and caches. */
export function removesTooMuch({ path, access }: FileUse, { site }: Surroundings, { remote }: Step): boolean {
  if (access !== "remove-tree" || path.startsWith(UNKNOWN)) return false;
  // Emptying a folder loses as much as removing it.
  const target = path.replace(/(?:\/\.?\*{1,2}){1,8}$/, "") || "/";
  if ([site.home, site.workTree].some((folder) => below(target, folder) !== undefined)) return true;
  if (remote) return target.lastIndexOf("/") === 0;
  const inTree = below(site.workTree, target);
  if (inTree !== undefined && isOwnGround(inTree, site)) return isHistory(inTree);
  // A home inside the temporary folder is still a home, and a folder of projects still holds projects.
  const inHome = below(site.home, target) !== undefined;
  const projects = resolvePath(site.workTree, "..");
  const besideTree = below(projects, target) !== undefined;
  const temporary = [site.temp, ...TEMPORARY].filter(
    (folder) => (!inHome || below(site.home, folder)) && (!besideTree || below(projects, folder) !== undefined),
  );
  return !temporary.some((folder) => below(folder, target)) && !REMADE.test(target);
}

/** When the work tree is the home folder or above it, its top levels are no project's files. */
function isOwnGround(inTree: string, { workTree, home }: Site): boolean {
  const homeInTree = below(workTree, home);
  return homeInTree === undefined || inTree.split("/").length > homeInTree.split("/").filter(Boolean).length + 1;
}

function isHistory(inTree: string): boolean {
  const [first = "", ...rest] = inTree.split("/");
  return first.startsWith(".") && matchesWord(first, ".git") && /^(?:objects|refs|)$/.test(rest.join("/"));
}
