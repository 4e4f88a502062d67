import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import {
  choose,
  click,
  downloaded,
  file,
  link,
  mainPathTest,
  newGame,
  open,
  PAGE,
  pageTest,
  say,
  see,
  TWO_ROOMS,
  told,
} from "./support.js";

const HOSTILE = "</script><!--<img src=x onerror=pwned()>$&\"'";

/** Someone else's browser: the same tab with nothing stored. */
async function asFriend(page, address) {
  if (page.url() !== "about:blank") await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(address);
}

mainPathTest(
  "hostile names stay text in play, in the workshop, in a link and in the shared page",
  async (page) => {
    const quoted = JSON.stringify(HOSTILE);
    const text = TWO_ROOMS.replace(/"Two Rooms"|"Coin"|"Wyrm"/g, () => quoted).replace(
      "[rooms.a]",
      () => `[rooms.a]\nname = ${quoted}\ndescription = ${quoted}`,
    );
    const isText = async () => {
      await page.getByText(HOSTILE).first().waitFor();
      assert.deepEqual(
        [await page.locator("img:not(.cm-widgetBuffer)").count(), await page.locator("script").count()],
        [0, 2],
      );
    };
    await page.goto(PAGE);
    await open(page, file("hostile.toml", text));
    await isText();
    await choose(page, "Edit");
    await see(page, "are won with best play");
    await isText();

    await click(page, "Share");
    const address = await page.getByLabel("Or a link").inputValue();
    const shared = await downloaded(page, () => choose(page, "Download the page"));
    for (const way of [PAGE + address, pathToFileURL(shared.path).href]) {
      await asFriend(page, way);
      assert.equal(await page.locator(".adventure h1:not(:empty)").textContent(), HOSTILE);
      await say(page, "take all");
      await say(page, "north");
      await isText();
      await page.reload();
      assert.equal(await say(page, "undo"), "Undone: north.");
    }
  },
);

mainPathTest("a shared page can share something else, and a link can be pasted", async (page) => {
  await page.goto(link("dungeon", TWO_ROOMS));
  await see(page, "Lying here");
  await click(page, "Share");
  const first = await downloaded(page, () => choose(page, "Download the page"));
  await asFriend(page, pathToFileURL(first.path).href);
  await see(page, "Lying here");

  await click(page, "Open");
  await page
    .getByLabel("Or a link that was shared")
    .fill(`${link("maze", "####\n#SE#\n####\n").replace(PAGE, "file:///elsewhere.html")}.`);
  await choose(page, "Open");
  await see(page, "Collect every treasure.");
  await click(page, "Share");
  const second = await downloaded(page, () => choose(page, "Download the page"));
  await asFriend(page, pathToFileURL(second.path).href);
  await see(page, "0 / 40");
  await page.keyboard.press("ArrowRight");
  await see(page, "40 points in 1 move.");

  await click(page, "New maze");
  await choose(page, "The built-in maze");
  await see(page, "0 / 360");
  await page.getByRole("link", { name: "Sword & Maze" }).click();
  await click(page, "Play the shared maze");
  await see(page, "0 / 40");
});

pageTest("two shared pages on one disk each keep their own game", async (page) => {
  const addresses = [];
  for (const title of ["First", "Second"]) {
    await asFriend(page, link("dungeon", TWO_ROOMS.replace("Two Rooms", title)));
    await see(page, "Lying here");
    await click(page, "Share");
    addresses.push(
      pathToFileURL((await downloaded(page, () => choose(page, "Download the page"))).path).href,
    );
  }
  await asFriend(page, addresses[0]);
  await see(page, "Lying here");
  const other = await page.context().newPage();
  await other.goto(`${addresses[1]}#/dungeon`);
  await other.getByRole("heading", { name: "Second" }).waitFor();
  await say(other, "take rope");
  await say(page, "take coin");
  for (const [tab, title, left] of [
    [page, "First", "Rope"],
    [other, "Second", "Coin"],
  ]) {
    await tab.reload();
    await tab.getByRole("heading", { name: title }).waitFor();
    await see(tab, `Lying here: ${left}.`);
  }
});

pageTest("the page carries the licences of its crates and packages, each text once", async (page) => {
  await page.goto(PAGE);
  await click(page, "Licences");
  const listed = await page.locator(".licences").textContent();
  for (const name of ["rpg-core", "serde_json", "foldhash", "@codemirror/view", "xz-decompress"])
    assert.match(listed, new RegExp(`^${name} \\d`, "m"));
  assert.doesNotMatch(listed, /^(clap|serde_derive) /m);
  const texts = listed.split(/^=+\n(?:.+\(.+\)\n)+=+$/m).map((text) => text.replace(/\s+/g, ""));
  assert.ok(texts.length > 10);
  assert.equal(new Set(texts).size, texts.length);
});

pageTest("a link asks before it replaces a game, and the same link goes on with it", async (page) => {
  await newGame(page, "dungeon", 1);
  await say(page, "north");
  const address = link("dungeon", TWO_ROOMS);
  const arrive = async () => {
    await page.goto("about:blank");
    await page.goto(address);
  };
  await arrive();
  await choose(page, "Keep it");
  await page.getByRole("link", { name: "Dungeon", exact: true }).click();
  await see(page, /^Seed 1$/);
  await arrive();
  await choose(page, "Replace it");
  await see(page, "Lying here");
  await say(page, "take rope");
  await arrive();
  await see(page, "Lying here: Coin.");
});

pageTest("bad links and wrong files are explained, and cost no game", async (page) => {
  await newGame(page, "dungeon", 1);
  await say(page, "north");
  const { text: save } = await downloaded(page, () => click(page, "Save"));
  await say(page, "attack");
  const refused = async (words) => {
    assert.match(await page.locator(".notice.refusal p").textContent(), words);
    await click(page, "Dismiss");
  };
  const whole = link("dungeon", TWO_ROOMS);
  for (const [address, words] of [
    [whole.slice(0, -9), /cut short or damaged/],
    [`${PAGE}#maze=`, /cut short or damaged/],
    [`${PAGE}#maze=%zz!`, /cut short or damaged/],
    [link("dungeon", Buffer.alloc(200 << 20, "#")), /more than the limit of 4 MiB/],
    [link("maze", Buffer.alloc(129 << 20, " ")), /more than the limit of 128 MiB/],
    [`${PAGE}#maze=${"A".repeat(2_000_001)}`, /longer than the limit/],
    [link("maze", "3\n0 0 40 40\n1\n"), /a maze with a fault: line/],
  ]) {
    await page.evaluate((to) => location.assign(to), address);
    await refused(words);
  }
  for (const [name, content, words] of [
    ["cat.png", Buffer.from("89504e470d0a1a0a", "hex"), /cat\.png is a PNG picture/],
    ["letter.txt", "Dear reader,\nhello.\n", /letter\.txt is no dungeon, encounter or saved game/],
    [
      "latin.toml",
      Buffer.from('title = "a"\nname = "\xe9"\n', "latin1"),
      /line 2: this line is not valid UTF-8/,
    ],
    ["cut.json", save.slice(0, 900), /This save cannot be opened/],
    ["newer.json", save.replace(/("format_version":\s*)\d+/, "$199"), /newer/],
  ]) {
    await open(page, file(name, content));
    await refused(words);
  }
  await page.reload();
  assert.equal(await say(page, "undo"), "Undone: attack.");
});

for (const [fault, words] of [
  ["QuotaExceededError", "The browser's storage is full"],
  ["SecurityError", "The browser refuses storage"],
]) {
  pageTest(`a game goes on, and guards its tab, after a ${fault}`, async (page) => {
    await page.addInitScript((name) => {
      const refuse = () => {
        throw new DOMException("", name);
      };
      if (name === "SecurityError") Object.defineProperty(window, "localStorage", { get: refuse });
      else Storage.prototype.setItem = refuse;
    }, fault);
    const isGuarded = () =>
      page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await newGame(page, "arena", 3);
    await say(page, "attack");
    await see(page, `${words}, so your game in the arena will not survive a reload.`);
    assert.ok(await isGuarded());
    await told(page, () => downloaded(page, () => click(page, "Save")));
    assert.ok(!(await isGuarded()));
  });
}

pageTest("what is damaged in storage is set aside, not written over", async (page) => {
  await newGame(page, "arena", 3);
  const stored = JSON.parse(await page.evaluate(() => localStorage.getItem("rpg-web.1.arena")));
  for (const damaged of ["{", "[]", JSON.stringify({ ...stored, commands: ["dance"] })]) {
    await page.evaluate((text) => localStorage.setItem("rpg-web.1.arena", text), damaged);
    await page.reload();
    await see(page, "What the browser stored of your game in the arena cannot be opened");
    await see(page, "100/100");
    assert.equal(await page.evaluate(() => localStorage.getItem("rpg-web.1.arena.damaged")), damaged);
  }
});

pageTest("two tabs work on one draft, and neither writes over the other", async (page) => {
  await page.goto(`${PAGE}#/editor`);
  await see(page, "0 walls");
  await page.getByRole("application").press("r");
  await see(page, "worth 100");
  const other = await page.context().newPage();
  await other.goto(`${PAGE}#/editor`);
  await see(other, "worth 100");
  for (const key of ["ArrowRight", "b", "ArrowRight", "b"]) await other.getByRole("application").press(key);
  await see(page, "worth 120");
  await other.close();
  for (const key of ["ArrowDown", "g"]) await page.getByRole("application").press(key);
  await see(page, "worth 160");
  await page.reload();
  await see(page, "worth 160");
});
