import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { memoryWith } from "../support/memory.ts";
import { hasTerminal, onTerminal } from "../support/system.ts";

/** An editor that runs `script` with the draft as $1. */
const editor = (script) => ({ env: { EDITOR: `sh -c '${script}' editor` } });
const draftsOf = ({ base }) => readdirSync(base).filter((name) => name.startsWith("engram-draft"));

describe.skipIf(!hasTerminal())("on a terminal", () => {
  test("add takes its body from the editor, and leaves no draft", async () => {
    const { project, memory } = memoryWith();
    await onTerminal(project, "engram add --type fact", editor('printf "Title\\nMore" > "$1"'));
    expect((await memory.list({ full: true })).results).toMatchObject([{ title: "Title", body: "Title\nMore" }]);
    expect(draftsOf(project)).toEqual([]);
  });

  test("edit opens the whole file, in the editor of the settings first", async () => {
    const { project, memory } = memoryWith([{}]);
    await memory.setConfig({ key: "editor", value: 'sed -i "s/A note/Renamed/"' });
    await onTerminal(project, "engram edit 0001", editor("false"));
    expect(readdirSync(project.entries)).toEqual(["0001-renamed.md"]);
  });

  test.each([
    ["is left as it was", "true", 0],
    ["is emptied", ': > "$1"', 1],
  ])("a draft that %s changes nothing", async (_, script, status) => {
    const { project } = memoryWith([{ body: "Text." }]);
    const before = project.files();
    expect((await onTerminal(project, "engram edit 0001", editor(script))).status).toBe(status);
    expect(project.files()).toEqual(before);
    expect(draftsOf(project)).toEqual([]);
  });

  test.each([
    ["has gone stale", "echo Theirs >> .engram/engrams/0001-entry.md", /changed while/],
    ["is refused", 'sed -i "s/^type.*/type: idea/" "$1"', /type must be/],
    ["comes from an editor that failed", "exit 3", /editor .* failed/],
  ])("a draft that %s is kept, and the message says where", async (_, script, cause) => {
    const { project } = memoryWith([{}]);
    const { status, stdout } = await onTerminal(project, "engram edit 0001", editor(`echo Mine >> "$1"; ${script}`));
    expect(status).toBe(1);
    expect(stdout).toMatch(cause);
    expect(readFileSync(/kept in (.*)/.exec(stdout)[1], "utf8")).toContain("Mine");
    expect(project.files()["0001-entry.md"]).not.toContain("Mine");
  });

  test.each([
    ["y", 0],
    ["n", 1],
    ["\r", 1],
    ["\u0003", 1],
    ["\u0004", 1],
  ])("remove asks, and after %j there are %i entries", async (keys, left) => {
    const { project } = memoryWith([{}]);
    const { status } = await onTerminal(project, "engram remove 0001", { prompt: 'Delete "A note"?', keys });
    expect([status, readdirSync(project.entries).length]).toEqual([left, left]);
  });

  test("init asks whether to commit the store", async () => {
    const { project, memory } = memoryWith([], { init: false });
    await onTerminal(project, "engram init", { prompt: "Commit project memory", keys: "n" });
    expect((await memory.getConfig()).settings.tracked).toBe(false);
  });

  test("progress and colour appear there, and nowhere else", async () => {
    const { project } = memoryWith(Array(320).fill({}));
    const { stdout } = await onTerminal(project, "engram list -n 1; rm -r .engram/cache");
    expect(stdout).toContain("Indexing");
    expect(stdout).toContain("\u001b[36m0320");
    const piped = project.run("list", "-n", "1");
    expect(piped.stdout + piped.stderr).not.toContain("\u001b");
    expect((await onTerminal(project, "NO_COLOR=1 engram list -n 1")).stdout).not.toContain("\u001b");
  });
});
