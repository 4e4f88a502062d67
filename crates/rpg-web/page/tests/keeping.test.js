// No work is lost, and nothing private is shared.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import {
  append,
  choose,
  click,
  downloaded,
  file,
  link,
  mainPathTest,
  open,
  PAGE,
  pageTest,
  say,
  see,
  TWO_ROOMS,
} from "./support.js";

const COMMENTED = `# Mine, with a comment.\n${TWO_ROOMS}`;

pageTest("a friend's link is asked about though no move was made, and its file can be had", async (page) => {
  await page.goto(link("dungeon", COMMENTED));
  await see(page, "Lying here");
  await page.getByRole("link", { name: "Workshop" }).click();
  await click(page, "Play");
  await see(page, "which came in a link");
  assert.equal((await downloaded(page, () => choose(page, "Download it first"))).text, COMMENTED);
  await page.getByRole("heading", { name: "Wet Steps" }).waitFor();
});

mainPathTest(
  "Edit and Share give the author's own text, and a replaced draft can be undone",
  async (page) => {
    const written = async () => (await downloaded(page, () => click(page, "Download"))).text;
    await page.goto(`${PAGE}#/workshop`);
    await page.locator(".cm-content").fill(COMMENTED);
    await written();
    await click(page, "Play");
    await see(page, "Lying here");
    await say(page, "north");
    await page.reload();
    await see(page, "Wyrm");
    await click(page, "Edit");
    await see(page, "2 rooms");
    assert.equal(await written(), COMMENTED);
    await click(page, "New");
    await choose(page, "Begin");
    await see(page, "4 rooms");
    await click(page, "Undo");
    assert.equal(await written(), COMMENTED);
  },
);

pageTest("a download that is cancelled replaces nothing, and calls nothing safe", async (page) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => document.documentElement.classList.add("persisted");
  });
  await page.goto(`${PAGE}#/workshop`);
  await append(page, "# mine");
  await page.locator(".persisted").waitFor();
  await page.evaluate(() => Object.assign(window, { isCancelling: true }));
  await click(page, "Download");
  for (const choice of ["Download it first", "Keep it"]) {
    await open(page, file("two.toml", TWO_ROOMS), "Edit");
    await choose(page, choice);
  }
  await see(page, "Only this browser has this draft");
  await page.evaluate(() => Object.assign(window, { isCancelling: false }));
  assert.ok((await downloaded(page, () => click(page, "Download"))).text.endsWith("# mine"));
  await page.getByText("Only this browser has this draft").waitFor({ state: "detached" });
});

pageTest("a browser that cannot tell whether a download went through asks again", async (page) => {
  await page.addInitScript(() => delete window.showOpenFilePicker);
  await page.goto(`${PAGE}#/workshop`);
  await append(page, "# mine");
  await open(page, file("two.toml", TWO_ROOMS), "Edit");
  await downloaded(page, () => choose(page, "Download it first"));
  await see(page, "Is it in a file now?");
  await choose(page, "Keep it");
  await see(page, "# mine");
  await see(page, "Only this browser has this draft");
});

pageTest("a draft is named for its own title, with all its letters, even if it has a fault", async (page) => {
  await page.goto(`${PAGE}#/workshop`);
  await see(page, "are won with best play");
  await page.locator(".cm-content").fill(TWO_ROOMS.replace("Two Rooms", "काली गुफा/2").replace('"Rope"]', ""));
  await see(page, "It cannot be played");
  await page.evaluate(() => {
    window.showSaveFilePicker = async ({ suggestedName }) => {
      document.body.dataset.name = suggestedName;
      throw new DOMException("", "AbortError");
    };
  });
  await click(page, "Download");
  assert.equal(await page.locator("body[data-name]").getAttribute("data-name"), "काली-गुफा-2.toml");
});

pageTest("a link from a page on disk has no path, and one that is too long says so", async (page) => {
  const shareWith = async (bytes) => {
    const noise = randomBytes(bytes)
      .toString("base64")
      .replace(/.{1,80}/g, "# $&\n");
    await open(page, file("noisy.toml", noise + TWO_ROOMS), "Play");
    await see(page, "Lying here");
    await click(page, "Share");
    await see(page, "Download the page");
    const text = await page.getByRole("dialog").textContent();
    const address = await page.getByLabel("Or a link").evaluateAll((inputs) => inputs[0]?.value);
    await choose(page, "Close");
    await page.getByRole("link", { name: "Sword & Maze" }).click();
    return { text, address };
  };
  await page.goto(PAGE);
  const short = await shareWith(3);
  assert.match(short.address, /^#dungeon=[\w-]+$/);
  assert.doesNotMatch(short.text, /too long/);
  assert.match((await shareWith(2000)).text, /too long for mail or chat/);
  const huge = await shareWith(700_000);
  assert.deepEqual([huge.address, /too large for a link/.test(huge.text)], [undefined, true]);
});

pageTest("a link opens whatever ends its sentence, and Open takes a shared page", async (page) => {
  for (const [at, ending] of [").", "!", "%22,", "?!)"].entries()) {
    await page.goto(link("dungeon", TWO_ROOMS.replace("Two Rooms", `Try ${at}`)) + ending);
    if (at > 0) await choose(page, "Replace it");
    await page.getByRole("heading", { name: `Try ${at}` }).waitFor();
  }
  await click(page, "Share");
  const shared = await downloaded(page, () => choose(page, "Download the page"));
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(PAGE);
  await open(page, shared.path);
  await page.getByRole("heading", { name: "Try 3" }).waitFor();
  await open(page, file("other.html", "<p>Hello"));
  await see(page, "other.html is a web page with no game shared in it.");
});

pageTest("a file with Windows line ends opens as the same lines", async (page) => {
  await page.goto(`${PAGE}#/workshop`);
  await open(page, file("crlf.toml", COMMENTED.replaceAll("\n", "\r\n")), "Edit");
  await see(page, "2 rooms");
  assert.equal((await downloaded(page, () => click(page, "Download"))).text, COMMENTED);
});
