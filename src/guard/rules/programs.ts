import { matchesWords } from "../pattern.ts";
import { allBut, has, isOneOf, parseArguments, valuesOf } from "../shell/arguments.ts";
import { codeOf } from "../shell/interpreters.ts";
import type { Step } from "../shell/step.ts";

const PUBLISHERS = [
  ..."npm pnpm yarn bun cargo lerna changeset poetry uv deno".split(" ").map((program) => [program, "publish"]),
  ["npm", "unpublish"],
  ["yarn", "npm", "publish"],
  ["yarn", "workspace", "*", "publish"],
  ["yarn", "workspaces", "foreach", "publish"],
  ["twine", "upload"],
  ["gem", "push"],
];

const CONTAINER_SWITCHES = "-d -i -t -P -q --rm --detach --interactive --tty --init --privileged --read-only --quiet";

export function publishes(step: Step): boolean {
  if (!step.args.some((word) => isOneOf("publish unpublish upload push", word))) return false;
  return PUBLISHERS.some((words) => matchesWords(words, step)) && !has(parseArguments(step.args), "--dry-run -n -h");
}

export function opensToEveryone({ program, args }: Step): boolean {
  if (!isOneOf("chmod mkdir install", program)) return false;
  const parsed = parseArguments(args, "-m --mode");
  const mode = program === "chmod" ? parsed.operands[0] : valuesOf(parsed, "-m --mode")[0];
  // 1777 is left out: the sticky bit is how a shared folder is made safely.
  return /^(?:0*[2-7]?777|(?:a|ugo)[+=]rwx|u[+=]rwx,g[+=]rwx,o[+=]rwx)$/i.test(mode ?? "");
}

export function runsPrivileged({ program, args }: Step): boolean {
  if (!isOneOf("docker podman nerdctl docker-compose", program)) return false;
  const verb = args.findIndex((word) => isOneOf("run create exec", word));
  // Options end at the image; what follows belongs to the container's own command.
  const options = parseArguments(args.slice(verb + 1), allBut(CONTAINER_SWITCHES), "first-operand");
  return verb >= 0 && has(options, "--privileged");
}

export function forksWithoutEnd({ forksItself, program, args }: Step): boolean {
  const code = codeOf(program, args);
  const loop = /\bfork while (?:fork|1)\b|\bwhile (?:True|1):\s{0,20}os\.fork\(|\bloop ?\{ ?fork\b/;
  return forksItself || (code?.shell === false && loop.test(code.inline ?? ""));
}
