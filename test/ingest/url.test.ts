import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { readSource } from "../../src/ingest/read-source.ts";
import { isPublicAddress } from "../../src/ingest/url/addresses.ts";
import { download } from "../../src/ingest/url/download.ts";
import { urlSource } from "../../src/ingest/url/url-source.ts";

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
const redirectTo = (location) => (_, response) => response.writeHead(302, { location }).end();

test("addresses are classified without connecting", () => {
  const open = ["8.8.8.8", "172.32.0.1", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"];
  const closed =
    "127.0.0.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 255.255.255.255 :: ::1 fe80::1 fd00::1 ::ffff:10.0.0.1 ::ffff:7f00:1 64:ff9b::a00:1 name";
  expect([...open, ...closed.split(" ")].filter(isPublicAddress)).toEqual(open);
});

test("a page is fetched with its credentials and recorded without them", async () => {
  const asked = [];
  const page = await serve((request, response) => {
    asked.push(request.headers.authorization);
    response.writeHead(200, { "content-type": "text/html", "content-encoding": "gzip" });
    response.end(gzipSync('<title>Wiki</title><nav>Menu</nav><p>See <a href="/b">this</a>.</p>'));
  });
  const origin = await serve((request, response) => {
    asked.push(request.headers.authorization);
    redirectTo(page)(request, response);
  });
  const source = await urlSource(
    `${origin.replace("//", "//me:pw@")}/a.md?page=2&access_token=abc&t=${"a1".repeat(16)}#x`,
  );
  expect(source.name).toBe(`${origin}/a.md?page=2`);
  expect((await readSource(source)).proposals).toMatchObject([
    { fields: { title: "Wiki", body: `See [this](${origin}/b).` } },
  ]);
  expect(asked).toEqual([`Basic ${btoa("me:pw")}`, undefined]);
});

test.each(["127.0.0.1", "localhost"])("a public server cannot redirect to %s", async (host) => {
  let reached = 0;
  const inner = await serve((_, response) => response.end(String(++reached)));
  const outer = await serve(redirectTo(inner.replace("127.0.0.1", host)));
  // Both servers are on loopback, so the first is declared public.
  let judged = 0;
  const isPublic = (address) => judged++ === 0 || isPublicAddress(address);
  await expect(download(await urlSource(outer), { isPublic })).rejects.toThrow("to a private one");
  expect(reached).toBe(0);
});

test.each([
  ["more than 5 times", redirectTo("/again")],
  ["Only http and https", redirectTo("file:///nothing")],
  ["answered 404", (_, response) => response.writeHead(404).end()],
  [
    "larger than",
    (_, response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("x".repeat(5000))),
  ],
])("a download is refused: %s", async (cause, handler) => {
  await expect(download(await urlSource(await serve(handler)), { bytes: 1000 })).rejects.toThrow(cause);
});

test("a server that stalls is given up on", async () => {
  const source = await urlSource(await serve((_, response) => response.write("a")));
  await expect(download(source, { milliseconds: 100 })).rejects.toThrow("took more than");
});
