import { UNKNOWN } from "../paths.ts";
import { allBut, gitCommand, has, isOneOf, isOption, type Names, parseArguments, valuesOf } from "./arguments.ts";
import { codeOf } from "./interpreters.ts";

/** A command that another one starts: its words, or text for a shell. */
export interface Inner {
  command: string[] | string;
  folder?: string;
  remote?: boolean;
  runner?: boolean;
}

interface Wrapper {
  valued?: Names;
  /** Operands that come before the command, such as a duration or a host. */
  skip?: number;
  folder?: Names;
  /** Options whose value is a script. */
  script?: Names;
  /** Options with which nothing is run. */
  inert?: Names;
  /** The command's words are joined and given to a shell. */
  joins?: boolean;
  remote?: boolean;
  runner?: boolean;
}

const RUNNER: Wrapper = {
  valued: "-p --package --with --python --from --project --group --extra --env-file -w --workspace --filter",
  script: "-c --call",
  folder: "--directory",
  runner: true,
};
const RUNNERS =
  "npx,bunx,pnpx,uvx,npm exec,pnpm exec,pnpm dlx,yarn dlx,yarn exec,bun x,uv run,poetry run,pipenv run,pipx run,bundle exec";

const WRAPPERS = new Map<string, Wrapper>([
  ["sudo", { valued: "-u -g -h -p -C -T -U --user --group --host --prompt", folder: "-D --chdir", inert: "-l -e" }],
  ["doas", { valued: "-u -C" }],
  ["env", { valued: "-u --unset", folder: "-C --chdir", script: "-S --split-string" }],
  ["command", { inert: "-v -V" }],
  ["exec", { valued: "-a" }],
  ["time", { valued: "-f -o --format --output" }],
  ["timeout", { valued: "-s -k --signal --kill-after", skip: 1 }],
  ["gtimeout", { valued: "-s -k --signal --kill-after", skip: 1 }],
  ["nice", { valued: "-n --adjustment" }],
  ["ionice", { valued: "-c -n" }],
  ["stdbuf", { valued: "-i -o -e" }],
  ["flock", { valued: "-w -E --timeout", skip: 1, script: "-c --command" }],
  ["su", { valued: "-s -g", skip: 2, script: "-c --command" }],
  ["watch", { valued: "-n --interval", joins: true }],
  ["eval", { joins: true }],
  ["ssh", { valued: "-b -c -D -E -F -i -J -L -l -m -O -o -p -R -S -W", skip: 1, joins: true, remote: true }],
  ["dotenv", { valued: "-e -f -v" }],
  ["direnv exec", { skip: 1 }],
  ...["builtin", "nohup", "setsid", "busybox", "caffeinate", "corepack", "cross-env", "unbuffer", "winpty"].map(
    (name): [string, Wrapper] => [name, {}],
  ),
  ...RUNNERS.split(",").map((name): [string, Wrapper] => [name, RUNNER]),
]);

/** What `program` would start. `input` is the text on its standard input, when that is known. */
export function innerCommands(program: string, args: string[], input: string | undefined): Inner[] {
  if (program === "xargs") return [{ command: xargsCommand(args, input) }];
  if (program === "find") return findCommands(args);
  if (program === "python" && args[0] === "-m") return [{ command: args.slice(1), runner: true }];
  if (program === "trap") return [{ command: args[0] ?? "" }];
  const { shell, file } = codeOf(program, args) ?? {};
  if (shell && file) return [{ command: args.slice(args.indexOf(file)) }];
  if (program === "git") {
    const { verb, rest } = gitCommand(args);
    if (verb !== "submodule" || !rest.includes("foreach")) return [];
    const { operands } = parseArguments(rest.slice(rest.indexOf("foreach") + 1), "", "first-operand");
    return [{ command: operands.join(" "), folder: `./${UNKNOWN}` }];
  }
  const [verb, ...rest] = parseArguments(
    args,
    allBut("-r -s -q --recursive --silent --quiet"),
    "first-operand",
  ).operands;
  const withVerb = WRAPPERS.get(`${program} ${verb}`);
  const wrapper = withVerb ?? WRAPPERS.get(program);
  return wrapper ? unwrap(wrapper, withVerb ? rest : args, input) : [];
}

function unwrap(wrapper: Wrapper, args: string[], input: string | undefined): Inner[] {
  const { valued = "", folder = "", script = "", inert = "", skip = 0, joins, remote, runner } = wrapper;
  const parse = (words: string[]) => parseArguments(words, `${valued} ${folder} ${script}`, "first-operand");
  const parsed = parse(args);
  for (let skipped = 0; skipped < skip; skipped++) {
    const next = parse(parsed.operands.slice(1));
    parsed.options = parsed.options.concat(next.options);
    parsed.operands = next.operands;
  }
  if (has(parsed, inert)) return [];
  const start = parsed.operands.findIndex((word) => !/^\w+=/.test(word));
  const words = start < 0 ? [] : parsed.operands.slice(start);
  const joined = remote && parsed.operands.length === 0 ? (input ?? "") : parsed.operands.join(" ");
  const command = valuesOf(parsed, script)[0] ?? (joins ? joined : words);
  return [{ command, folder: valuesOf(parsed, folder)[0], remote, runner }];
}

function xargsCommand(args: string[], input: string | undefined): string[] {
  const parsed = parseArguments(args, "-a -d -E -I -J -L -n -P -s --max-args --max-procs --delimiter", "first-operand");
  const items = input?.split(/\s+/).filter(Boolean) ?? [UNKNOWN];
  const [slot] = valuesOf(parsed, "-I -J --replace");
  if (parsed.operands.length === 0) return [];
  return slot ? filled(parsed.operands, slot, items) : parsed.operands.concat(items);
}

const FIND_FILTERS =
  "-name -iname -path -ipath -regex -mtime -mmin -atime -ctime -newer -newermt -xtype -size -empty -user -perm";

function findCommands(args: string[]): Inner[] {
  const words = args.filter((word) => !isOneOf("-H -L -P", word));
  const firstTest = words.findIndex((word) => isOption(word) || word === "(" || word === "!");
  const starts = firstTest > 0 ? words.slice(0, firstTest) : ["."];
  const wanted = words.findIndex(
    (word, at) => isOneOf("-name -iname", word) && !isOneOf("! -not", words[at - 1]) && words[at + 2] !== "-prune",
  );
  const filtered = words.some((word, at) => isOneOf(FIND_FILTERS, word) || (word === "-type" && words[at + 1] === "l"));
  const name = wanted >= 0 ? words[wanted + 1] : filtered ? UNKNOWN : "*";
  const found = starts.map((start) => `${start}/${name}`);
  const inners: Inner[] = words.includes("-delete") ? [{ command: [filtered ? "unlink" : "rm", "-r", ...found] }] : [];
  let command: string[] | undefined;
  for (const word of words) {
    if (!command) command = isOneOf("-exec -execdir -ok", word) ? [] : undefined;
    else if (!isOneOf("; +", word)) command.push(word);
    else {
      inners.push({ command: filled(command, "{}", inners.length < 8 ? found : [UNKNOWN]) });
      command = undefined;
    }
  }
  return inners;
}

/** Only the first bare slot takes every item, so that the result stays as small as its inputs. */
function filled(words: string[], slot: string, items: string[]): string[] {
  const first = words.indexOf(slot);
  const sample = items[0] !== undefined && items[0].length < 256 ? items[0] : UNKNOWN;
  return words.flatMap((word, at) => (at === first ? items : word.replaceAll(slot, () => sample)));
}
