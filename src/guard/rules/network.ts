import { below, resolvePath, UNKNOWN, withHome } from "../paths.ts";
import { has, isOneOf, parseArguments, valuesOf } from "../shell/arguments.ts";
import { REMOTE_COPY_VALUED } from "../shell/file-uses.ts";
import { codeOf } from "../shell/interpreters.ts";
import type { Step } from "../shell/step.ts";
import { holdsSecrets, isPersonalCredential } from "./protected-paths.ts";
import type { Surroundings } from "./rule.ts";

const FETCHERS = "curl wget fetch http https xh";
const CURL_DATA = "-d -F --data --data-binary --data-ascii --data-raw --data-urlencode --json --form";
const LOOPBACK = /^(?:https?:\/\/)?(?:localhost|127\.0\.0\.1|\[::1\])(?:[:/]|$)/;
/** These pick one value out of a file, which is how a request is given its own key. */
const SELECTORS = "grep rg sed awk jq yq cut source .";

export function runsDownload(step: Step): boolean {
  const code = codeOf(step.program, step.args);
  if (!code) return false;
  const word = code.inline ?? code.file;
  // A download in the middle of inline code is a value for that code to use.
  const sources = word === undefined ? step.input : word.trimStart().startsWith(UNKNOWN) ? step.originsOf(word) : [];
  return sources.some(({ program }) => isOneOf(FETCHERS, program));
}

export function copiesToRoot(step: Step, { site }: Surroundings): boolean {
  const target = copyTarget(step);
  // For the root user, this machine's /root is simply home.
  if (below("/root", target) !== undefined) return site.home !== "/root";
  return /^[^/:]+:(?:\/+|~)root(?:\/|$)|^root@[^/:]+:(?!\/)/.test(target);
}

export function sendsSecrets(step: Step, { site }: Surroundings): boolean {
  const reads = (each: Step, test = holdsSecrets): boolean =>
    each.files.some(({ path, access }) => access === "read" && test(path, site));
  // Copying a project's .env to its server is a deployment; copying the user's own keys is not.
  if (/^[^/:]{2,}:/.test(copyTarget(step))) return reads(step, isPersonalCredential);
  const upload = uploadOf(step);
  if (!upload || staysOnMachine(step.args)) return false;
  const reveals = (each: Step): boolean => reads(each) || (isOneOf("env printenv", each.program) && !each.args.length);
  const fromInput = upload.files.some((name) => isOneOf("- . /dev/stdin", name));
  return (
    upload.files.some((name) => holdsSecrets(resolvePath(step.cwd, withHome(name, site.home)), site)) ||
    (fromInput && step.input.some(reveals)) ||
    upload.texts.flatMap(step.originsOf).some((each) => !isOneOf(SELECTORS, each.program) && reveals(each))
  );
}

/** The files (`-` is standard input) and the words that a step sends away. */
function uploadOf({ program, args }: Step): { files: string[]; texts: string[] } | undefined {
  const attached = (texts: string[]): string[] =>
    texts.flatMap((text) => /^(?:[\w-]*=?@|\w+=<)([^;]+)/.exec(text)?.[1] ?? []);
  if (program === "curl") {
    const parsed = parseArguments(args, `${CURL_DATA} -T --upload-file -H -X -o -u -A -w`);
    const texts = valuesOf(parsed, CURL_DATA);
    return { files: [...attached(texts), ...valuesOf(parsed, "-T --upload-file")], texts };
  }
  if (program === "wget") {
    const parsed = parseArguments(args, "--post-file --body-file --post-data --body-data");
    return { files: valuesOf(parsed, "--post-file --body-file"), texts: valuesOf(parsed, "--post-data --body-data") };
  }
  if (isOneOf("http https xh", program)) return { files: ["-", ...attached(args)], texts: [] };
  if (isOneOf("nc ncat netcat socat telnet mail sendmail", program)) return { files: ["-"], texts: [] };
  if (program === "gh" && args[0] === "gist") {
    return { files: ["-", ...parseArguments(args.slice(2), "-d --desc -f --filename").operands], texts: [] };
  }
  return undefined;
}

function staysOnMachine(args: string[]): boolean {
  return (
    args.some((word) => LOOPBACK.test(word)) && !args.some((word) => /^\w+:\/\//.test(word) && !LOOPBACK.test(word))
  );
}

function copyTarget({ program, args }: Step): string {
  if (!isOneOf("scp rsync", program)) return "";
  const parsed = parseArguments(args, `${REMOTE_COPY_VALUED} ${program === "scp" ? "-P -c -l" : ""}`);
  return has(parsed, "-n --dry-run") ? "" : (parsed.operands.slice(1).at(-1) ?? "");
}
