import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { entryFiles, newProject } from "../support/engram.ts";
import { git, writeFiles } from "../support/folders.ts";
import { exported, serve, soon, texts, useChromium } from "./support.ts";

// Deleting 10,000 files can outlast the default.
vi.setConfig({ hookTimeout: 120_000 });

const open = useChromium();
const [ROWS, TITLE] = [".rows:visible li strong", "article h2"];
const day = (number) => `2026-01-0${number}T00:00:00.000Z`;
const NOTES = [
  {
    title: "Retry uploads",
    type: "decision",
    tags: ["api"],
    updated: day(3),
    supersedes: "0004",
    body: "**Three** times. See [[Connection pool|the pool]] and [[Nowhere]], not `[[code]]`.\n\n| a | b |\n| - | - |\n| [[0003]] | 2 |\n\n> [!note] Mind this &amp; that",
  },
  { title: "Connection pool", type: "fact", tags: ["api", "db"], updated: day(2), body: "Set `maxPoolSize` to ten." },
  { title: "Deployment day", tags: ["ops"], updated: day(1), body: "数据库迁移" },
  { title: "Never retry", type: "decision", tags: ["api"] },
];

function projectWith(entries) {
  const project = newProject();
  project.write(entryFiles(entries));
  return project;
}

/** How many of the graph's pixels have a colour of the theme. */
const pixelsOf = (page, name) =>
  page.evaluate((colour) => {
    const canvas = document.querySelector("canvas");
    const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${colour}`);
    const wanted = Number.parseInt(`${hex.slice(1)}ff`, 16);
    const view = new DataView(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    let count = 0;
    for (let at = 0; at < view.byteLength; at += 4) if (view.getUint32(at) === wanted) count++;
    return count;
  }, name);

describe.each([
  ["served", serve],
  ["exported", exported],
])("the %s page", (_, linkTo) => {
  test("searches as you type, and filters", async () => {
    const page = await open(await linkTo(projectWith(NOTES)));
    await texts(page, ROWS).toEqual(["Retry uploads", "Connection pool", "Deployment day"]);
    for (const [query, title] of [
      ["deploym", "Deployment day"],
      ["retries", "Retry uploads"],
      ["size", "Connection pool"],
      ["迁移", "Deployment day"],
      ["uplaods", "Retry uploads"],
    ]) {
      await page.getByRole("searchbox").fill(query);
      await texts(page, ROWS).toEqual([title]);
    }
    await page.getByRole("searchbox").fill("");
    await page.getByLabel("Filter by tag").selectOption("api");
    await texts(page, ROWS).toEqual(["Retry uploads", "Connection pool"]);
    await page.getByLabel("Filter by type").selectOption("decision");
    await page.getByLabel("Inactive").check();
    await texts(page, ROWS).toEqual(["Retry uploads", "Never retry"]);
    await page.reload();
    await texts(page, ROWS).toEqual(["Retry uploads", "Never retry"]);
  });

  test("is read by keyboard alone, with Markdown, wikilinks and lineage", async () => {
    const page = await open(await linkTo(projectWith(NOTES)));
    await texts(page, ROWS).toHaveLength(3);
    await page.keyboard.press("j");
    await texts(page, TITLE).toEqual(["Retry uploads"]);
    await texts(page, ".prose :is(a, .dead, code)").toEqual(["the pool", "Nowhere", "[[code]]", "Deployment day"]);
    await texts(page, ".prose strong").toEqual(["Three", "note"]);
    await texts(page, ".callout p").toEqual(["Mind this & that"]);
    await texts(page, "article dt:text-is('Supersedes') + dd").toEqual(["Never retry"]);

    const focused = () => page.evaluate(() => document.activeElement.textContent);
    for (let tabs = 0; tabs < 5 && (await focused()) !== "the pool"; tabs++) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await texts(page, "article dt:text-is('Linked from') + dd").toEqual(["Retry uploads"]);
    await page.goBack();
    await texts(page, TITLE).toEqual(["Retry uploads"]);

    await page.keyboard.press("/");
    await page.keyboard.type("deployment");
    await texts(page, ROWS).toEqual(["Deployment day"]);
    await page.keyboard.press("ArrowDown");
    await texts(page, TITLE).toEqual(["Deployment day"]);
    await page.keyboard.press("Escape");
    await texts(page, TITLE).toEqual([]);
  });

  test("draws the graph by type or topic, in both themes", async () => {
    const page = await open(await linkTo(projectWith(NOTES)));
    await texts(page, ROWS).toHaveLength(3);
    await page.keyboard.press("2");
    await texts(page, ".graph .count").toEqual(["3 project entries, 2 links"]);
    await soon(() => pixelsOf(page, "note")).toBeGreaterThan(50);
    await page.keyboard.press("t");
    expect(await page.locator("html").getAttribute("data-theme")).toBe("dark");
    await soon(() => pixelsOf(page, "note")).toBeGreaterThan(50);
    await page.keyboard.press("j");
    await texts(page, TITLE).toEqual(["Retry uploads"]);
    await page.getByLabel("Colour by").selectOption("topic");
    await texts(page, ".legend span").toContainEqual(expect.stringContaining("api"));
    await soon(() => pixelsOf(page, "note")).toBe(0);
  });

  test("shows script-laden text as text, and loads nothing", async () => {
    const markup = `</script><img src=x onerror="alert(1)"><script>alert(2)</script><!--`;
    const tag = "<svg/onload=alert(3)>";
    const body = [
      markup,
      "<style>body { display: none }</style>",
      "[a](javascript:alert(4)) [b](JaVa&#115;cript:alert(5)) [c](data:text/html,x) [d][e] <vbscript:x> [f](//site.invalid)",
      "[e]: javascript:alert(6)",
      "![pixel](https://site.invalid/a.png) [fine](https://site.invalid/) [[0002|<b onclick=alert(7)>]]",
    ].join("\n\n");
    const hostile = { title: markup, tags: [tag], author: markup, aliases: [markup], sourceRef: "javascript:alert(8)" };
    const deep = { ...hostile, body: `${">".repeat(3000)} ${markup}` };
    const page = await open(await linkTo(projectWith([{ ...hostile, body, updated: day(2) }, deep])));
    await texts(page, ROWS).toEqual([markup, markup]);
    await page.keyboard.press("j");
    await texts(page, TITLE).toEqual([markup]);
    await texts(page, "article .tag").toEqual([`#${tag}`]);
    await texts(page, ".prose").toEqual([expect.stringContaining(markup)]);
    const addresses = await page
      .locator("article a")
      .evaluateAll((links) => links.map((link) => link.getAttribute("href")));
    expect(addresses.filter((href) => !href.startsWith("#"))).toEqual([
      "https://site.invalid/a.png",
      "https://site.invalid/",
    ]);
    await page.getByRole("link", { name: "<b onclick" }).click();
    await texts(page, "article dt:text-is('Id') + dd code").toEqual(["0002"]);
    await page.keyboard.press("2");
    await page.getByLabel("Colour by").selectOption("topic");
    await texts(page, ".legend span").toEqual([tag]);
    expect(await page.locator("body :is(img, svg, script, style, b, [onerror], [onload])").count()).toBe(0);
  });

  test("shows one pane at a time on a narrow screen", async () => {
    const page = await open(await linkTo(projectWith(NOTES)), { viewport: { width: 360, height: 700 } });
    await page.getByRole("link", { name: "Retry uploads" }).click();
    await texts(page, TITLE).toEqual(["Retry uploads"]);
    await texts(page, ROWS).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.getByRole("button", { name: "Back" }).click();
    await texts(page, ROWS).toHaveLength(3);
  });
});

test("the exported page offers no way to change anything", async () => {
  const page = await open(exported(projectWith(NOTES)));
  await page.getByRole("link", { name: "Retry uploads" }).click();
  await texts(page, TITLE).toEqual(["Retry uploads"]);
  await texts(page, "nav a, article button").toEqual(["Entries", "Graph"]);
});

test("without the token, the page says where to get it", async () => {
  const page = await open((await serve(projectWith(NOTES))).split("#")[0]);
  await texts(page, "[role=alert]").toEqual([expect.stringContaining("Open the link that `engram ui` printed")]);
});

test("the review queue shows why, with anchors and provenance, and its answers reach the files", async () => {
  const project = projectWith([
    { title: "Due", reviewAfter: day(1) },
    { title: "Expired", expires: day(1) },
  ]);
  writeFiles(project.root, { "limit.ts": "export const LIMIT = 1;\n" });
  const id = project.add("--title", "Tied", "--anchor", "limit.ts", "The limit is small.");
  git(project.root, "add", ".");
  git(project.root, "commit", "-qm", "Record the limit");
  writeFiles(project.root, { "limit.ts": "export const LIMIT = 2;\n" });

  const page = await open(await serve(project));
  await page.getByRole("link", { name: "Review 3" }).click();
  await page.getByRole("link", { name: "Tied" }).click();
  await texts(page, ".added").toEqual([expect.stringContaining("LIMIT = 2")]);
  await texts(page, "article section:has(h3:text-is('Anchors'))").toEqual([
    expect.stringMatching(/limit\.ts.*changed/),
  ]);
  await texts(page, "article section:has(h3:text-is('Provenance'))").toEqual([
    expect.stringMatching(/Record the limit/),
  ]);
  await page.getByRole("button", { name: "Verify" }).click();
  await texts(page, ROWS).toHaveLength(2);
  for (const [title, answer, left] of [
    ["Due", "Postpone", 1],
    ["Expired", "Archive", 0],
  ]) {
    await page.locator(ROWS, { hasText: title }).click();
    await texts(page, TITLE).toEqual([title]);
    await page.getByRole("button", { name: answer }).click();
    await texts(page, ROWS).toHaveLength(left);
  }
  expect(project.json("review").results.map((item) => item.id)).not.toContain(id);
  expect(Date.parse(project.json("show", "0001").entry.reviewAfter)).toBeGreaterThan(Date.now());
  expect(project.json("show", "0002").state).toBe("archived");
});

test("proposals are accepted and rejected by keyboard", async () => {
  const project = newProject();
  const names = ["Alpha", "Beta", "Gamma"];
  for (const name of names)
    writeFiles(project.root, {
      [`docs/${name}.md`]: `# ${name}\n\nThe ${name} service must be restarted after each deploy.\n`,
    });
  project.ok("ingest", "docs");
  const page = await open(await serve(project));
  await page.getByRole("link", { name: "Inbox 3" }).click();
  await texts(page, ROWS).toEqual(names);
  await page.keyboard.press("j");
  for (const [at, name] of names.entries()) {
    await texts(page, TITLE).toEqual([name]);
    for (let tabs = 0; tabs <= at; tabs++) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await texts(page, ROWS).toEqual(names.slice(at + 1));
  }
  const kept = project.json("list", "--scope", "all").results.map(({ title, scope }) => `${title} ${scope}`);
  expect(kept.sort()).toEqual(["Alpha project", "Beta personal"]);
});

test("an edit is saved, and one that has gone stale keeps the typed text", async () => {
  const project = projectWith([{ title: "Ports", body: "Use 80." }]);
  const page = await open(await serve(project));
  const area = page.getByRole("textbox");
  const replace = async (from, to) => {
    await texts(page, ".prose").toEqual([`Use ${from}.`]);
    await page.keyboard.press("e");
    await area.fill((await area.inputValue()).replace(`Use ${from}`, `Use ${to}`));
  };
  await page.getByRole("link", { name: "Ports" }).click();
  await replace(80, 443);
  await page.getByRole("button", { name: "Save" }).click();
  await replace(443, 8443);
  appendFileSync(join(project.entries, Object.keys(project.files())[0]), "Or 22.\n");
  await page.getByRole("button", { name: "Save" }).click();
  await texts(page, "dialog [role=alert]").toEqual([expect.stringContaining("changed while you were editing")]);
  expect(await area.inputValue()).toContain("Use 8443.");
  expect(project.json("show", "0001").entry.body).toBe("Use 443.\nOr 22.");
});

test("with 10,000 entries, the list is built as it is scrolled and the graph has them all", async () => {
  const idOf = (at) => String(at + 1).padStart(5, "0");
  const many = Array.from({ length: 10_000 }, (_, at) => ({
    id: idOf(at),
    title: `Note n${at}x`,
    tags: [`t${at % 30}`],
    related: [idOf((at + 30) % 10_000)],
  }));
  const project = projectWith(many);
  for (const linkTo of [serve, exported]) {
    const page = await open(await linkTo(project));
    await texts(page, ROWS).toHaveLength(40);
    await page.locator(ROWS).last().scrollIntoViewIfNeeded();
    await texts(page, ROWS).toHaveLength(80);
    await page.keyboard.press("2");
    await texts(page, ".graph .count").toEqual(["10000 project entries, 10000 links"]);
    await soon(() => pixelsOf(page, "note")).toBeGreaterThan(5000);
    await page.getByRole("searchbox").fill("n7777x");
    await texts(page, ".graph .count").toEqual([expect.stringMatching(/^1 of/)]);
    await page.keyboard.press("Enter");
    await texts(page, TITLE).toEqual(["Note n7777x"]);
  }
}, 300_000);
