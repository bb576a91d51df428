import { chromium } from "playwright-core";

const { SUITE_CHROMIUM, SUITE_SITE, SUITE_SERVER } = process.env;
const browser = await chromium.launch({ executablePath: SUITE_CHROMIUM, timeout: 0 });
const page = await browser.newPage();
await page.goto(`${SUITE_SITE}/test/page.html`);
console.log(await page.evaluate(async (url) => (await import("./speed.js")).measure(url), SUITE_SERVER));
await browser.close();
