import { type Arguments, gitCommand, has, isOneOf, type Names, parseArguments } from "../shell/arguments.ts";
import type { Step } from "../shell/step.ts";

/** `git checkout x` names a file or a branch, and only the repository knows which. These are hardly ever branches. */
const LOOKS_LIKE_PATH =
  /^\.|^:\/|\/$|\*|\.(?:[jt]sx?|json|md|py|rs|go|rb|java|c|h|cpp|css|html|ya?ml|toml|lock|txt|sh)$/;

export function resetsHard(step: Step): boolean {
  return judgeVerb(step, "reset", "", (parsed) => has(parsed, "--hard"));
}

export function cleansByForce(step: Step): boolean {
  const forced = (parsed: Arguments): boolean => has(parsed, "-f --force") && !has(parsed, "-n --dry-run -i");
  return judgeVerb(step, "clean", "-e --exclude", forced);
}

export function pushesByForce(step: Step): boolean {
  return judgeVerb(step, "push", "-o --push-option --repo", (parsed) => {
    const forced = has(parsed, "-f --force --mirror") || parsed.operands.some((word) => word.startsWith("+"));
    return forced && !has(parsed, "-n --dry-run");
  });
}

export function discardsChanges(step: Step): boolean {
  return (
    judgeVerb(step, "checkout", "-b -B --orphan", checksOutOverChanges) ||
    judgeVerb(step, "switch", "-c -C", (parsed) => has(parsed, "-f --force --discard-changes")) ||
    judgeVerb(step, "stash", "-m --message", ({ operands }) => isOneOf("drop clear", operands[0])) ||
    judgeVerb(step, "restore", "-s --source", (parsed) => {
      const touchesWorkTree = has(parsed, "-W --worktree") || !has(parsed, "-S --staged");
      return touchesWorkTree && !has(parsed, "-p --patch --ours --theirs");
    })
  );
}

function checksOutOverChanges(parsed: Arguments): boolean {
  const { operands, beforeDashes = operands.length } = parsed;
  if (has(parsed, "-f --force")) return true;
  if (has(parsed, "-b -B --orphan -t --track -p --patch --ours --theirs")) return false;
  return operands.length > Math.min(beforeDashes, 1) || LOOKS_LIKE_PATH.test(operands[0] ?? "");
}

function judgeVerb(step: Step, verb: string, valued: Names, test: (parsed: Arguments) => boolean): boolean {
  const git = step.program === "git" ? gitCommand(step.args) : undefined;
  if (git?.verb !== verb) return false;
  const parsed = parseArguments(git.rest, valued);
  return !has(parsed, "-h") && test(parsed);
}
