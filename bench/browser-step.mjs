// browser-step.mjs <Chromium> <step> <query>: takes the steps up to the named one, and prints its milliseconds.
import { chromium } from "playwright-core";
import { withPage } from "./page-server.mjs";

const [executablePath, wanted, query] = process.argv.slice(2);
const STEPS = {
  async load(page, link) {
    await page.goto(link);
    await page.locator(".rows li").first().waitFor();
  },
  search: (page) =>
    page.evaluate(
      (text) =>
        new Promise((done) => {
          new MutationObserver(() => done()).observe(document.querySelector(".rows ul"), { childList: true });
          Object.assign(document.querySelector("[type=search]"), { value: text }).dispatchEvent(new Event("input"));
        }),
      query,
    ),
  async graph(page) {
    await page.keyboard.press("2");
    await page.locator(".legend button").first().waitFor({ timeout: 600_000 });
  },
};

const browser = await chromium.launch({ executablePath });
try {
  await withPage(async (link) => {
    const page = await browser.newPage();
    for (const [name, step] of Object.entries(STEPS)) {
      const start = performance.now();
      await step(page, link);
      if (name === wanted) return console.log(performance.now() - start);
    }
  });
} finally {
  await browser.close();
}
