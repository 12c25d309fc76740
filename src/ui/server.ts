import { randomBytes, timingSafeEqual } from "node:crypto";
import type { AddressInfo } from "node:net";
import { type HttpBindings, serve } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { LIMITS } from "../entry/fields.ts";
import { EngramError, systemCode } from "../errors.ts";
import type { Workspace } from "../store/workspace.ts";
import { CALLS, type CallName } from "./calls.ts";
import { pageDocument } from "./document.ts";

const LOOPBACK = "127.0.0.1";
/** An edit sends an entry twice, as JSON. */
const LARGEST_REQUEST = 8 * LIMITS.entryBytes;

/** Starts the server, and gives the page's address. The token is in its fragment, which no request carries. */
export function servePage(workspace: Workspace, assets: string, port: number): Promise<string> {
  const token = randomBytes(24).toString("base64url");
  const { fetch } = application(workspace, assets, token);
  return new Promise((resolve, reject) => {
    const listening = (address: AddressInfo): void => resolve(`http://${LOOPBACK}:${address.port}/#token=${token}`);
    serve({ fetch, port, hostname: LOOPBACK }, listening).on("error", (error) => {
      const message = `Could not listen on port ${port} (${systemCode(error)}).`;
      reject(new EngramError("io", message, "Choose another --port, or leave it out to get a free one."));
    });
  });
}

function application(workspace: Workspace, assets: string, token: string) {
  const { html, policy } = pageDocument(assets);
  const expected = Buffer.from(`Bearer ${token}`);
  const app = new Hono<{ Bindings: HttpBindings }>();

  app.use(async (context, next) => {
    context.header("Content-Security-Policy", `${policy}; frame-ancestors 'none'`);
    context.header("Cache-Control", "no-store");
    context.header("X-Content-Type-Options", "nosniff");
    context.header("Cross-Origin-Opener-Policy", "same-origin");
    context.header("Cross-Origin-Resource-Policy", "same-origin");
    // Another site can point its own name at this address. Any port passes, since a tunnel may change it.
    const { host = "", origin = `http://${host}` } = context.req.header();
    if (/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(host) && origin === `http://${host}`) return next();
    return context.json({ message: "Only this machine's own page is answered." }, 403);
  });

  app.get("/", (context) => context.html(html));

  app.use(async (context, next) => {
    const given = Buffer.from(context.req.header("Authorization") ?? "");
    if (given.length === expected.length && timingSafeEqual(given, expected)) return next();
    return context.json(
      { message: "This page has no valid token.", hint: "Open the link that `engram ui` printed." },
      401,
    );
  });

  const limit = bodyLimit({
    maxSize: LARGEST_REQUEST,
    onError: (context) => context.json({ message: "That is more text than an entry can hold." }, 413),
  });
  app.post("/api/:name", limit, async (context) => {
    const name = context.req.param("name");
    if (!Object.hasOwn(CALLS, name)) return context.notFound();
    // Each operation validates its own input.
    const input = (await context.req.json().catch(() => undefined)) as never;
    const output: object = await CALLS[name as CallName](workspace, input);
    return context.json(output);
  });

  app.onError((error, context) =>
    error instanceof EngramError
      ? context.json({ message: error.message, hint: error.hint }, 400)
      : context.json({ message: error.message }, 500),
  );
  return app;
}
