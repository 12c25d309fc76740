import { judge } from "../../src/guard/judge.ts";
import { buildPolicy } from "../../src/guard/policy.ts";

/** Nothing has to exist here: commands are judged, never run. */
export const PLACE = {
  cwd: "/home/dev/work/shop",
  root: "/home/dev/work/shop",
  home: "/home/dev",
  engramHome: "/home/dev/.engram",
};

export function verdictOn(command, sources = {}, place = PLACE) {
  return judge({ kind: "command", command }, buildPolicy(sources), place);
}
