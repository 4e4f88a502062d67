// No work is lost, and nothing private is shared.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import {
  append,
  choose,
  click,
  downloaded,
  file,
  holdBack,
  link,
  mainPathTest,
  newGame,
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
  await downloaded(page, () => click(page, "Download"));
  assert.equal(await page.locator("body").getAttribute("data-picked"), "काली-गुफा-2.toml");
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
  for (const [at, ending] of [").", "!", "%22,", "?!)", "%20have%20fun"].entries()) {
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
  await page.getByRole("heading", { name: "Try 4" }).waitFor();
  await open(page, file("other.html", "<p>Hello"));
  await see(page, "other.html is a web page with no game shared in it.");
});

pageTest("a file with Windows line ends opens as the same lines", async (page) => {
  await page.goto(`${PAGE}#/workshop`);
  await open(page, file("crlf.toml", COMMENTED.replaceAll("\n", "\r\n")), "Edit");
  await see(page, "2 rooms");
  assert.equal((await downloaded(page, () => click(page, "Download"))).text, COMMENTED);
});

pageTest("a pasted link opens among any words, though mail has wrapped and quoted it", async (page) => {
  const wrapped = (address) => address.replace(/#.*/, (fragment) => fragment.replace(/.{60}/g, "$& > "));
  const messages = [
    (address) => `${address} enjoy`,
    (address) => `${address}I`,
    (address) => `Level #2: ${address} and tell me how far you get`,
    (address) => `${wrapped(address)} what do you think?`,
  ];
  await page.goto(PAGE);
  for (const [at, message] of messages.entries()) {
    await click(page, "Open");
    await page
      .getByLabel("Or a link")
      .fill(message(link("dungeon", TWO_ROOMS.replace("Two Rooms", `Try ${at}`))));
    await choose(page, "Open");
    if (at > 0) await choose(page, "Replace it");
    await page.getByRole("heading", { name: `Try ${at}` }).waitFor();
  }
  await say(page, "take rope");
  await page.goto("about:blank");
  await page.goto(link("dungeon", TWO_ROOMS.replace("Two Rooms", "Try 3")));
  await see(page, "Lying here: Coin.");
});

for (const [name, route, call, press] of [
  ["dungeon-save.json", "dungeon", "saveOf", ["Save"]],
  ["maze-save.json", "maze", "mazeSave", ["Save"]],
  ["wet-steps.svg", "workshop", "drawDungeon", ["Picture"]],
  ["maze.svg", "editor", "mazePicture", ["Download", "Picture"]],
  ["maze.ascii", "editor", "mazeDrawing", ["Download", "ASCII drawing"]],
]) {
  pageTest(
    `the place for ${name} is picked before it is made, and it says when it is saved`,
    async (page) => {
      await page.goto(`${PAGE}#/${route}`);
      await see(page, /^Seed \d|Collect every|: ok\.|0 walls/);
      const slow = await holdBack(page, call);
      for (const label of press) await click(page, label);
      await slow.begun();
      const picked = await page.locator("body").getAttribute("data-picked");
      assert.equal(picked?.split(".")[1], name.split(".")[1]);
      const [{ text }] = await Promise.all([downloaded(page, slow.release), see(page, `Saved ${picked}.`)]);
      assert.ok(text.length > 100);
    },
  );
}

pageTest("a file that is cancelled half made says so, and a save clears that", async (page) => {
  await newGame(page, "arena", 3);
  await say(page, "attack");
  const slow = await holdBack(page, "saveOf");
  await click(page, "Save");
  await click(page, "Cancel");
  await see(page, /^Nothing was written to .*json\. It was cancelled\./);
  await slow.release();
  await downloaded(page, () => click(page, "Save"));
  await page.locator(".notice.fault").waitFor({ state: "detached" });
});
