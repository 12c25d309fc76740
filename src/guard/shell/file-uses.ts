import { baseName, resolvePath } from "../paths.ts";
import { type Arguments, gitCommand, has, isOneOf, type Names, parseArguments, valuesOf } from "./arguments.ts";
import type { FileUse } from "./step.ts";

type Named = Partial<Record<FileUse["access"], string[]>>;

interface Handler {
  programs: Names;
  valued?: Names;
  files(parsed: Arguments): Named;
}

const COPY_VALUED = "-t --target-directory -S -m -o -g";
export const REMOTE_COPY_VALUED = "-e -i -o -F -J -f --rsh --exclude --include --filter --exclude-from --chmod --port";
const SEARCH_VALUED =
  "-e -f -A -B -C -m -g -t --regexp --file --glob --iglob --type --include --exclude --exclude-dir --ignore --context";

/**
 * Programs that show, copy or change what is in a file. The words of any other program are not taken for paths,
 * so neither `ls .env` nor `kubectl get secrets` touches a protected one.
 */
const HANDLERS: Handler[] = [
  {
    programs: `cat tac nl head tail less more bat batcat strings xxd od hexdump base64 base32 uniq wc rev fold column paste \
comm diff cmp sdiff colordiff iconv gzip gunzip zcat bzip2 xz zstd source . pbcopy xclip sops age gpg gpg2`,
    files: ({ operands }) => ({ read: operands }),
  },
  {
    programs: "cut sort",
    valued: "-d -k -t -o",
    files: (parsed) => ({ read: parsed.operands, write: valuesOf(parsed, "-o") }),
  },
  {
    programs: "tee sponge truncate vi vim nvim nano emacs code ed sudoedit dos2unix",
    files: ({ operands }) => ({ write: operands }),
  },
  { programs: "unlink shred trash trash-put", files: ({ operands }) => ({ remove: operands }) },
  {
    programs: "rm",
    files: (parsed) => ({ [has(parsed, "-r -R --recursive") ? "remove-tree" : "remove"]: parsed.operands }),
  },
  { programs: "rimraf", files: ({ operands }) => ({ "remove-tree": operands }) },
  { programs: "cp install ln", valued: COPY_VALUED, files: (parsed) => transfer(parsed, "read") },
  { programs: "mv", valued: COPY_VALUED, files: (parsed) => transfer(parsed, "remove") },
  {
    programs: "scp rsync",
    valued: REMOTE_COPY_VALUED,
    files: ({ operands }) => transfer({ options: [], operands: operands.map(withoutHost) }, "read"),
  },
  {
    programs: "grep egrep fgrep zgrep rg ag ack",
    valued: SEARCH_VALUED,
    files: (parsed) => ({ read: has(parsed, "--files") ? [] : afterProgram(parsed, "-e -f --regexp --file") }),
  },
  { programs: "sed gsed perl", valued: "-e -f --expression --file", files: edited },
  { programs: "awk gawk mawk", valued: "-F -v -f", files: (parsed) => ({ read: afterProgram(parsed, "-f") }) },
  { programs: "jq yq", valued: "-f --indent", files: queried },
  {
    programs: "tar",
    valued: "-f -C -X -T --file --directory --exclude",
    files: ({ operands }) => ({ read: operands }),
  },
  { programs: "zip 7z", files: ({ operands }) => ({ read: operands }) },
  {
    programs: "dd",
    files: ({ operands }) => {
      const after = (key: string): string[] => operands.filter((word) => word.startsWith(key)).map((w) => w.slice(3));
      return { read: after("if="), write: after("of=") };
    },
  },
  {
    programs: "openssl",
    valued: "-in -inkey -key -out -keyout",
    files: (parsed) => ({ read: valuesOf(parsed, "-in -inkey -key"), write: valuesOf(parsed, "-out -keyout") }),
  },
  { programs: "curl", valued: "-o --output", files: (parsed) => ({ write: valuesOf(parsed, "-o --output") }) },
  { programs: "wget", valued: "-O", files: (parsed) => ({ write: valuesOf(parsed, "-O --output-document") }) },
];

const GIT_HANDLERS: Handler[] = [
  { programs: "add", files: (parsed) => ({ read: has(parsed, "-n --dry-run") ? [] : parsed.operands }) },
  {
    programs: "diff show blame cat-file",
    valued: "-S -G",
    files: (parsed) => {
      const shown = has(parsed, "--stat --name-only --name-status --quiet") ? [] : parsed.operands;
      return { read: shown.filter((word) => !/^:[!^(]/.test(word)).map(withoutHost) };
    },
  },
  { programs: "rm", files: (parsed) => ({ remove: has(parsed, "--cached -n --dry-run") ? [] : parsed.operands }) },
  { programs: "mv", files: (parsed) => transfer(parsed, "remove") },
];

export function fileUses(program: string, args: string[], cwd: string): FileUse[] {
  const git = program === "git" ? gitCommand(args) : undefined;
  const handler = (git ? GIT_HANDLERS : HANDLERS).find(({ programs }) => isOneOf(programs, git?.verb ?? program));
  // What follows zip's -x is what it leaves out.
  const words = program === "zip" && args.includes("-x") ? args.slice(0, args.indexOf("-x")) : (git?.rest ?? args);
  return Object.entries(handler?.files(parseArguments(words, handler.valued)) ?? {}).flatMap(([access, names]) =>
    names.filter(Boolean).map((name) => ({ path: resolvePath(cwd, name), access: access as FileUse["access"] })),
  );
}

/** `host:path` and `revision:path` name the path. A single letter before the colon is a drive. */
function withoutHost(word: string): string {
  return word.replace(/^[^/:]{2,}:/, "");
}

function transfer(parsed: Arguments, sourceAccess: "read" | "remove"): Named {
  const [folder] = valuesOf(parsed, "-t --target-directory");
  const sources = folder ? parsed.operands : parsed.operands.slice(0, -1);
  const target = folder ?? parsed.operands.at(-1) ?? "";
  const inTarget = target.length > 1024 ? [] : sources.map((source) => `${target}/${baseName(source)}`);
  return { [sourceAccess]: sources, write: [target, ...inTarget] };
}

/** The first operand is a pattern or a program, unless an option gave that. */
function afterProgram(parsed: Arguments, programOptions: Names): string[] {
  return parsed.operands.filter(Boolean).slice(has(parsed, programOptions) || isEmptyPattern(parsed) ? 0 : 1);
}

/** An empty first word is grep's match-all pattern, or the backup ending of BSD `sed -i ''`. */
function isEmptyPattern(parsed: Arguments): boolean {
  return parsed.operands[0] === "" && !has(parsed, "-i");
}

function edited(parsed: Arguments): Named {
  return { [has(parsed, "-i --in-place") ? "write" : "read"]: afterProgram(parsed, "-e -f --expression --file") };
}

function queried(parsed: Arguments): Named {
  const bindings = parsed.options.filter(([name]) => isOneOf("--arg --argjson", name)).length;
  const operands = parsed.operands.slice(2 * bindings + (isOneOf("e eval", parsed.operands[0]) ? 1 : 0));
  return { [has(parsed, "-i --inplace") ? "write" : "read"]: afterProgram({ ...parsed, operands }, "-f") };
}
