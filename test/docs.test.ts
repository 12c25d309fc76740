import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { BINARY, entryFiles, newProject } from "./support/engram.ts";
import { git, writeFiles } from "./support/folders.ts";
import { isWindows, shell } from "./support/system.ts";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const read = (page) => readFileSync(join(checkout, page), "utf8").replaceAll("\r\n", "\n");
const GUIDES = readdirSync(join(checkout, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const FENCE = /^```(\w*)\n(.*?)^```$/gms;
const blocks = (page, language) =>
  [...read(page).matchAll(FENCE)].flatMap(([, own, text]) => (own === language ? text : []));

/** Other programs' commands, which build engram or need a client. */
const FOREIGN = /^(npm|npx|node|claude) /;
/** These download a model, need one, or serve until interrupted, so only their flags are checked. */
const NOT_RUN = /^engram (install (semantic|speech)|ingest (standup|recordings)|ui(?! --export))/;
/** What a person would answer on a terminal. */
const ANSWERS = [
  [/^engram remove \w+/, "$& --yes"],
  [/^engram install(?= *(#|$))/, "engram install claude --yes"],
  [/^engram (install git|uninstall semantic|ingest(?= *(#|$)))/, "$& --yes"],
  [/^engram inbox accept(?= *(#|$))/, "$& --all"],
];

const CODE = `export class Client {
  retry(request: Request) {
    return request.method === "GET";
  }
}
`;
const EXAMPLE_ID = "01mdy3v6q8h2c5w0zrx7k9m4t8";

/** The repository that the guides speak of. */
function exampleProject(page) {
  const project = newProject();
  const { root } = project;
  writeFiles(root, {
    "src/net.ts": CODE,
    "CLAUDE.md": "## Tests\n\nRun the linter before the tests.\n",
    "docs/adr/0001-queue.md": "# Use a queue\n\n## Context\n\nUploads time out.\n\n## Decision\n\nQueue them.\n",
  });
  // The hooks that `doctor` tries look for the command on the PATH.
  writeFiles(project.base, { "bin/engram": `#!/bin/sh\nexec "${process.execPath}" "${BINARY}" "$@"\n` });
  chmodSync(join(project.base, "bin/engram"), 0o755);
  project.env.PATH = `${join(project.base, "bin")}:${project.env.PATH}`;
  project.write(exampleEntry(EXAMPLE_FIELDS[page]));
  PREPARE[page]?.(project);
  const commit = "git -c user.name=Test -c user.email=test@example.invalid commit -q --allow-empty -m Work";
  shell(project, `export GIT_COMMITTER_DATE=2026-02-01T00:00:00Z; git add .; for n in $(seq 21); do ${commit}; done`);
  git(root, "tag", "v2.0");
  git(root, "update-ref", "refs/remotes/origin/main", "HEAD");
  return project;
}

const exampleEntry = (fields) => entryFiles([{ id: EXAMPLE_ID, title: "Retry policy", ...fields }]);

const EXAMPLE_FIELDS = {
  "docs/tasks.md": { type: "issue", task: { state: "open" } },
  "docs/guard.md": { guard: { command: "yarn add", level: "block" } },
};

const PREPARE = {
  "docs/anchors.md": ({ ok }) => ok("edit", EXAMPLE_ID, "--anchor", "src/net.ts"),
  "docs/curate.md": ({ write }) =>
    write(entryFiles([{ title: "The free trial lasts 30 days" }, { title: "The free trial lasts 14 days" }])),
  "docs/ingest.md": ({ ok, home }) => {
    ok("add", "Anything, so that the private folder exists");
    const [folder] = readdirSync(join(home, "projects"));
    writeFiles(join(home, "projects", folder, "journal/2026-01-01"), exampleEntry({ scope: "journal" }));
  },
};

describe.skipIf(isWindows)("the commands of", () => {
  const pages = ["README.md", ...GUIDES].filter((page) => blocks(page, "sh").some((text) => /^engram /m.test(text)));

  test.each(pages)("%s work", { timeout: 120_000 }, (page) => {
    const project = exampleProject(page);
    const lines = blocks(page, "sh").flatMap((text) => text.split("\n"));
    for (const line of lines.filter((each) => NOT_RUN.test(each))) {
      const help = project.ok(line.split(" ")[1], "--help");
      for (const flag of line.match(/--[\w-]+/g) ?? []) expect(help).toContain(`${flag} `);
    }
    const script = lines
      .filter((line) => !FOREIGN.test(line) && !NOT_RUN.test(line))
      .map((line) => ANSWERS.reduce((text, [asks, answered]) => text.replace(asks, answered), line));
    const withItem = script.join("\n").replace(/contradictions:[\w:]+/, () => project.json("curate").work[0].item);
    const { status, stdout, stderr } = shell(project, `set -ex; BASE=origin/main\n${withItem}`);
    expect(status, stdout + stderr).toBe(0);
  });

  test("README.md's terminal example print what it shows", () => {
    const project = newProject({ init: false });
    writeFiles(project.root, { "src/net.ts": CODE });
    git(project.root, "add", ".");
    git(project.root, "commit", "-qm", "Start");
    const [shown] = blocks("README.md", "console");
    const script = shown.match(/^\$ (.*\\\n)*.*$/gm).map((line) => line.slice(2));
    const { stdout } = shell(project, `exec 2>&1\n${script.join("\n")}`);
    const general = (text) => text.replace(/\b01\w{24}\b|(?<=\[|Added )\w{8}\b|\d{4}-\d\d-\d\d/g, "…");
    expect(general(stdout)).toBe(general(shown.replace(/^\$ (.*\\\n)*.*\n/gm, "")));
  });
});

test.each(["README.md", "AGENTS.md", "RELEASING.md", ...GUIDES])("the links of %s lead somewhere", (page) => {
  const prose = read(page).replace(FENCE, "");
  const headingsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, text]) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const dead = [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, heading]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(join(checkout, path)) || (heading && !headingsOf(path).includes(heading));
  });
  expect(dead.map(([link]) => link)).toEqual([]);
});

test("the README's table lists each guide once", () => {
  const listed = [...read("README.md").matchAll(/^\| \[.*?\]\((docs\/.*?)\)/gm)].map(([, page]) => page);
  expect(listed.sort()).toEqual(GUIDES.toSorted());
});

test("the source paths that AGENTS.md and the architecture page name exist", () => {
  const paths = `${read("AGENTS.md")}${read("docs/architecture.md")}`.match(/(?<=`)(src|build|corpus|test)\/[^`]*/g);
  expect(paths.filter((path) => !existsSync(join(checkout, path)))).toEqual([]);
});
