import { existsSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { entryFiles, newProject } from "../support/engram.ts";
import { serve } from "./support.ts";

function send(link, path, { method = "POST", headers = {}, body = "{}" } = {}) {
  const { hash, origin } = new URL(link);
  const all = { Authorization: `Bearer ${hash.replace("#token=", "")}`, ...headers };
  return new Promise((resolve, reject) => {
    const sent = request(origin + path, { method, headers: all, agent: false }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text });
    });
    sent.on("error", reject).end(method === "POST" ? body : undefined);
  });
}

test("only a request with this run's token, from the page's own host and origin, is answered", async () => {
  const project = newProject();
  project.write(entryFiles([{ title: "Rotate the ledger" }]));
  const [link, otherLink] = [await serve(project), await serve(project)];
  expect(link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
  const show = (headers) => send(link, "/api/show", { headers, body: '{"id":"0001"}' });

  expect((await show({ Origin: new URL(link).origin })).text).toContain("Rotate the ledger");
  for (const [headers, status] of [
    [{ Authorization: "" }, 401],
    [{ Authorization: `Bearer ${otherLink.split("=")[1]}` }, 401],
    [{ Host: "site.invalid" }, 403],
    [{ Host: "localhost.site.invalid", Origin: "http://localhost.site.invalid" }, 403],
    [{ Origin: "https://site.invalid" }, 403],
    [{ Origin: new URL(otherLink).origin }, 403],
    [{ Origin: "null" }, 403],
  ]) {
    const answer = await show(headers);
    expect(answer.status, JSON.stringify(headers)).toBe(status);
    expect(answer.text).not.toContain("ledger");
  }

  const shell = await send(link, "/", { method: "GET", headers: { Authorization: "" } });
  expect(shell.headers["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'sha256-.*frame-ancestors 'none'$/,
  );
  expect(shell.headers["content-security-policy"]).not.toContain("unsafe");
  expect(shell.text).not.toContain("Rotate the ledger");
  expect(shell.text).not.toContain(link.split("=")[1]);
});

test("a bad request is refused, and changes nothing", async () => {
  const project = newProject();
  project.write(entryFiles([{}]));
  const [link, before] = [await serve(project), project.files()];
  for (const name of ["remove", "trust", "constructor"]) expect((await send(link, `/api/${name}`)).status).toBe(404);
  expect((await send(link, "/api/show", { method: "GET" })).status).toBe(404);
  expect((await send(link, "/api/show", { body: "{" })).status).toBe(400);
  expect((await send(link, "/api/rewrite", { headers: { "Content-Length": 2 ** 24 } })).status).toBe(413);
  const late = await send(link, "/api/answerReview", { body: '{"id":"0001","label":"Archive"}' });
  expect(late.text).toContain("no longer applies");
  expect(project.files()).toEqual(before);
});

test("a port that is taken or impossible, and an export that is no page, say what to do", async () => {
  const project = newProject();
  const { port } = new URL(await serve(project));
  expect(project.run("ui", "--port", port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("another --port"),
  });
  expect(project.run("ui", "--port", "70000").status).toBe(2);
  expect(project.run("ui", "--export", "README.md").status).toBe(2);
  expect(newProject({ init: false }).run("ui", "--export", "a.html").stderr).toContain("engram init");
});

test("an export holds no personal text, receipt, secret or path of this machine", () => {
  const project = newProject();
  const secret = `ghp_${"k3Jf9Qz7Lm2Xv8Rt".repeat(3).slice(0, 36)}`;
  project.write({
    ...entryFiles([
      { title: "Build", body: `Run ${join(project.root, "make.sh")} with ${join(project.userHome, "tools")}.` },
      { title: "Imported", sourceType: "file", sourceRef: "/mnt/private-disk/notes.md" },
      { title: `Token ${secret}`, body: `It is ${secret}.` },
    ]),
    "broken.md": "---\nid: [\n---\n",
  });
  project.add("--scope", "personal", "--title", "My salary talk", "--tags", "private-tag", "Ask on Friday.");
  project.add("--title", "Shared", "See [[My salary]].");

  const { stderr } = project.run("ui", "--export", "out/site.html");
  expect(stderr).toContain("Wrote 4 project entries");
  expect(stderr).toContain("broken.md");
  const html = readFileSync(join(project.root, "out", "site.html"), "utf8");
  const data = /id="snapshot">(.*?)<\/script>/.exec(html)[1];
  expect(data).toMatch(/Run \.[\\/]+make\.sh with ~[\\/]+tools/);
  for (const text of [
    "salary talk",
    "private-tag",
    "private-disk",
    "broken.md",
    secret,
    secret.slice(4).toLowerCase(),
    project.base,
  ])
    expect(html.includes(text), text).toBe(false);
  expect(Object.keys(JSON.parse(data))).toEqual(["overview", "entries", "graph"]);
  expect(html).toContain("connect-src 'none'");
});

test("a store too large for one page is refused before it is read", () => {
  const project = newProject();
  project.write(entryFiles(Array.from({ length: 33 }, () => ({ body: "word ".repeat(209_000) }))));
  const { status, stderr } = project.run("ui", "--export", "a.html");
  expect([status, stderr]).toEqual([1, expect.stringContaining("take 33 MiB, and one page holds at most 32")]);
  expect(existsSync(join(project.root, ".engram", "cache"))).toBe(false);
});
