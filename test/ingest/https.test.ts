import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as httpServer } from "node:http";
import { createServer as httpsServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { finished, newProject } from "../support/engram.ts";

const withOpenssl = test.skipIf(spawnSync("openssl", ["version"]).status !== 0);

async function listen(scheme, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `${scheme}://127.0.0.1:${server.address().port}`;
}

/** A project, and one site on loopback under both schemes. `/go?to=` redirects; `served` lists the pages given out. */
async function site({ trusted = true, name = "IP:127.0.0.1" } = {}) {
  const project = newProject();
  const [key, cert] = ["key.pem", "cert.pem"].map((file) => join(project.base, file));
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext".split(" ");
  execFileSync("openssl", [...request, `subjectAltName=${name}`, "-keyout", key, "-out", cert], { stdio: "ignore" });
  if (trusted) project.env.NODE_EXTRA_CA_CERTS = cert;
  const served = [];
  const answer = ({ url }, response) => {
    const [, location] = url.split("/go?to=");
    if (location) return response.writeHead(302, { location }).end();
    served.push(url);
    response.writeHead(200, { "content-type": "text/html" }).end("<title>Wiki</title><p>Deploy on Tuesdays.</p>");
  };
  return {
    served,
    https: await listen("https", httpsServer({ key: readFileSync(key), cert: readFileSync(cert) }, answer)),
    http: await listen("http", httpServer(answer)),
    ingest: (url) => finished(project.start("ingest", url)),
    inbox: () => project.json("inbox", "list").results,
  };
}

withOpenssl("a page is fetched over HTTPS, also after a redirect from HTTP", async () => {
  const { https, http, ingest, inbox, served } = await site();
  expect((await ingest(`${https}/a`)).status).toBe(0);
  expect(inbox()).toMatchObject([{ title: "Wiki", source: `${https}/a` }]);
  expect((await ingest(`${http}/go?to=${https}/b`)).status).toBe(0);
  expect(served).toEqual(["/a", "/b"]);
});

withOpenssl.each([
  ["that is not trusted", { trusted: false }, /self.signed certificate.*NODE_EXTRA_CA_CERTS/s],
  ["for another name", { name: "DNS:wiki.invalid" }, /certificate.*does not match/],
])("a certificate %s is refused", async (_, options, cause) => {
  const { https, ingest, inbox, served } = await site(options);
  expect(await ingest(`${https}/a`)).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
  expect([served, inbox()]).toEqual([[], []]);
});

withOpenssl("a redirect from HTTPS to HTTP is refused", async () => {
  const { https, http, ingest, inbox, served } = await site();
  const { status, stderr } = await ingest(`${https}/go?to=${http}/a`);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("from https to http") });
  expect([served, inbox()]).toEqual([[], []]);
});
