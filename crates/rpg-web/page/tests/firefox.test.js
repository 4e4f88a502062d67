// The main paths in Firefox, as Debian builds it. Playwright drives only its own build of that.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { file, link, onPath, PAGE, replies, TIMEOUT, TWO_ROOMS } from "./support.js";

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
  defaultViewport: { width: 1280, height: 860 },
  extraPrefsFirefox: {
    "browser.download.dir": file(""),
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": false,
    "dom.storageManager.prompt.testing": true,
  },
});
after(() => browser.close());

function firefoxTest(name, body) {
  test(`in Firefox, ${name}`, { timeout: 3 * TIMEOUT }, async () => {
    const page = await browser.newPage();
    page.setDefaultTimeout(TIMEOUT);
    const fault = new Promise((_, reject) => page.on("pageerror", reject));
    try {
      await Promise.race([fault, body(page)]);
    } finally {
      await page.close();
    }
  });
}

function see(page, text) {
  return page.waitForFunction((text) => document.querySelector("main")?.textContent.includes(text), {}, text);
}

function click(page, text) {
  return page.locator(`::-p-xpath((//button[contains(., "${text}")])[last()])`).click();
}

firefoxTest("a seed gives the program's game, which survives a reload", async (page) => {
  const [, first, second] = replies(["arena", "--seed", "3"], ["attack", "berserk"]);
  const words = ({ events }) => events.map(({ text }) => text).join("\n");
  await page.goto(`${PAGE}#/arena`);
  await see(page, "100/100");
  await click(page, "New game");
  await page.locator("dialog input").fill("3");
  await click(page, "Begin");
  await page.waitForFunction(() => document.querySelector("footer > p").textContent === "Seed 3");
  await click(page, "Attack");
  await see(page, words(first));
  await page.reload();
  await see(page, words(first));
  await page.keyboard.press("b");
  await see(page, words(second));
  await click(page, "Hint");
  await see(page, "<- best");
});

firefoxTest("a link is played, and shared again as a page", async (page) => {
  await page.goto(`${link("dungeon", TWO_ROOMS)}%20enjoy).`);
  await see(page, "Lying here: Coin, Rope.");
  await click(page, "Share");
  await click(page, "Download the page");
  const shared = file("two-rooms.html");
  while (!(existsSync(shared) && readFileSync(shared, "utf8").endsWith("</html>"))) await setTimeout(100);
  await page.evaluate(() => localStorage.clear());
  await page.goto(pathToFileURL(shared).href);
  await see(page, "Lying here: Coin, Rope.");
  await page.keyboard.press("ArrowUp");
  await see(page, "12/12");
  assert.equal(await page.$eval(".foes h3", (heading) => heading.textContent), "Wyrm");
});

firefoxTest("the planner gives odds", async (page) => {
  await page.goto(`${PAGE}#/planner`);
  await see(page, "The party wins");
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/firefox-planner.png` });
});
