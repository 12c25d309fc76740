import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished } from "vitest";
import { finished } from "../support/engram.ts";

const executablePath =
  process.env.CHROMIUM_PATH ||
  process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);

/** Runs `engram ui` until the test ends, and gives the link that it printed. */
export async function serve(project, ...args) {
  const child = project.start("ui", ...args);
  const ended = finished(child);
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  return new Promise((resolve, reject) => {
    child.stdout.once("data", (chunk) => resolve(String(chunk).trim()));
    ended.then(({ stderr }) => reject(new Error(stderr)));
  });
}

export function exported(project) {
  project.ok("ui", "--export", "site.html");
  return pathToFileURL(join(project.root, "site.html")).href;
}

/**
 * One browser for a test file. The function that it gives opens a page, and fails the test if that page throws, opens
 * a dialog, breaks its own policy or asks for anything but its own address. Such a request is never sent.
 */
export function useChromium() {
  let browser = null;
  beforeAll(async () => {
    if (executablePath) browser = await chromium.launch({ executablePath });
  }, 120_000);
  afterAll(() => browser?.close(), 60_000);
  beforeEach(({ skip }) => skip(!browser, "Chromium is not on PATH, and CHROMIUM_PATH is not set."));

  return async (link, options = {}) => {
    const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, ...options });
    const page = await context.newPage();
    const faults = [];
    await context.route(
      (url) => !url.href.startsWith(link.split("#")[0]),
      (route) => faults.push(`request: ${route.request().url()}`) && route.abort(),
    );
    page.on("pageerror", (error) => faults.push(`error: ${error.message}`));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on(
      "console",
      (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(link);
    return page;
  };
}

/** Like `expect`, but it waits for the page. */
export const soon = (read) => expect.poll(read, { timeout: 30_000 });
export const texts = (page, selector) => soon(() => page.locator(selector).allTextContents());
