import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  append,
  assertInSight,
  assertSteady,
  choose,
  click,
  downloaded,
  example,
  file,
  mainPathTest,
  open,
  PAGE,
  PHONE,
  PHONES,
  pageTest,
  run,
  say,
  see,
  TWO_ROOMS,
  VAST,
} from "./support.js";

mainPathTest("the workshop gives the program's odds, by room, and tunes as it does", async (page) => {
  await page.goto(`${PAGE}#/workshop`);
  await see(page, "4 rooms, 2 monsters, 2 items: ok.");
  const { path } = await downloaded(page, () => click(page, "Download"));
  const odds = JSON.parse(run("rpg-cli", ["odds", "dungeon", path, "--json"]));
  await see(page, `(${odds.win.toFixed(9)})`);
  const lost = `${(100 * odds.rooms.find(({ room }) => room === "dock").lost).toFixed(1)}%`;
  assert.equal(
    await page.getByRole("row", { name: "Hidden Dock" }).getByRole("cell").last().textContent(),
    lost,
  );
  assert.equal(await page.locator(".room").count(), 4);

  await page.getByLabel("Wins, %").fill("50");
  await click(page, "Tune");
  const { health } = JSON.parse(
    run("rpg-cli", ["tune", path, "--monster", "ferryman", "--win", "0.5", "--json"]),
  );
  await see(page, `health = ${health}`);

  run("rpg-cli", ["map", path, "-o", file("theirs.svg")]);
  const picture = await downloaded(page, () => click(page, "Picture"));
  assert.equal(picture.text, readFileSync(file("theirs.svg"), "utf8"));
  await page.getByRole("slider").fill("20");
  const sloppy = JSON.parse(run("rpg-cli", ["odds", "dungeon", path, "--mistakes", "0.2", "--json"]));
  await see(page, `(${sloppy.win.toFixed(9)}), if 20% of choices are mistakes`);
  await click(page, "Play");
  await page.getByRole("heading", { name: "Wet Steps" }).waitFor();
});

pageTest("past the budget the workshop shows an estimate as one", async (page) => {
  await page.goto(PAGE);
  await open(page, file("vast.toml", VAST), "Edit");
  await see(page, /^about [\d.]+% of games/);
  await page.getByRole("row", { name: /^z/ }).waitFor();
  await page.getByLabel("Wins, %").fill("80");
  await click(page, "Tune");
  await see(page, "careful play wins 80% of its simulated games");
});

mainPathTest("a fault is marked where it is typed, and the draft survives a reload", async (page) => {
  await page.goto(PAGE);
  await open(page, file("two.toml", TWO_ROOMS.replace("Two Rooms", "Épée 🐉")), "Edit");
  await see(page, "are won with best play");
  await page.getByLabel("The dungeon's file").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("efect = 1");
  await see(page, /Line 13: .*did you mean `effect`/);
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "efect");
  await click(page, "Play");
  await see(page, "Mend the dungeon first: line 13");

  await page.reload();
  await page.getByRole("button", { name: /Line 13/ }).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("f");
  await see(page, "are won with best play");
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
});

pageTest("opening a file asks before it replaces a draft", async (page) => {
  await page.goto(`${PAGE}#/workshop`);
  await page.getByLabel("The dungeon's file").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("# mine");
  await open(page, file("two.toml", TWO_ROOMS), "Edit");
  await choose(page, "Keep it");
  await see(page, "# mine");
  await open(page, file("two.toml"), "Edit");
  const kept = await downloaded(page, () => choose(page, "Download it first"));
  assert.ok(kept.text.endsWith("# mine"));
  await see(page, "2 rooms, 1 monster, 2 items: ok.");
});

/** Each way of writing a Rat. What tuning must change or add is in «», as before|after, with N for the health. */
const RATS = `title = "Rats 🐀"
start = "a"
goal = "z"
hero = { health = 60, attack = "1d6", defense = 0, heals = 0 }
monsters.idle = { health = 1, attack = 1 }

[monsters.Sewer_Rat]
name = "Rat"
health = «0x2|N» # only rats are of this kind
attack = "0-2"

[monsters.rat]
health = 3 # a Mouse is of this kind too
attack = "0-2"

[rooms.z]
monsters = [
  "idle", "sewer rat", # its kind is changed
  «'rat'|{ kind = 'rat', health = N }»,
  { kind = "rat", name = "Mouse", count = 2.0 },
  { "kind" = "rat"«|, health = N», count = 2 },
  { kind = "goblin", name = "the  RAT", attack = 1, health   = «2.0|N» },
]

[rooms.a]
exits.north = "z"
  [[rooms.a.monsters]]
  kind = "idle" # "health = 1"«|
  health = N»
  name = "Rat"
  [[rooms.a.monsters.drops]]
  name = "Rat"
  health = 1
`;

mainPathTest(
  "a tuned health is written in the file as one edit, which changes nothing else",
  async (page) => {
    const [before, after] = ["$1", "$2"].map((side) => RATS.replace(/«(.*?)\|(.*?)»/gs, side));
    const written = () => downloaded(page, () => click(page, "Download"));
    const args = ["tune", file("rats.toml", before), "--monster", "Rat", "--win", "0.5", "--json"];
    const { health, win } = JSON.parse(run("rpg-cli", args));
    await page.goto(PAGE);
    await open(page, file("rats.toml"), "Edit");
    const tune = async () => {
      await see(page, "are won with best play");
      await page.getByLabel("Monster").selectOption("Rat");
      await page.getByLabel("Wins, %").fill("50");
      await click(page, "Tune");
      await see(page, `Give Rat health = ${health}`);
    };
    await tune();
    await click(page, "Write it in the file");
    assert.equal(await page.getByRole("button", { name: "Write it" }).count(), 0);
    await see(page, `(${win.toFixed(9)})`);
    assert.equal((await written()).text, after.replace(/\bN\b/g, health));
    await tune();
    assert.equal(await page.getByRole("button", { name: "Write it" }).count(), 0);
    await click(page, "Undo");
    assert.equal((await written()).text, before);
  },
);

pageTest("the text can be searched, and closes its brackets", async (page) => {
  await page.goto(`${PAGE}#/workshop`);
  await click(page, "Search");
  await page.keyboard.type("Boathook");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator(".cm-searchMatch").textContent(), "Boathook");
  await append(page, "");
  await page.keyboard.type('items = [{ name = "Oar');
  await see(page, "3 items: ok");
});

for (const [size, device] of [
  ["desktop", {}],
  ["phone", PHONE],
]) {
  pageTest(
    `on a ${size}, the map fits and zooms, and Tune keeps its monster and shows its answer`,
    async (page) => {
      await page.goto(`${PAGE}#/workshop`);
      await see(page, "are won with best play");
      const monster = page.getByLabel("Monster");
      assert.equal(await monster.inputValue(), "Ferryman");
      await monster.selectOption("Goblin");
      await append(page, "oops");
      await see(page, "It cannot be played");
      assert.doesNotMatch(await page.locator(".odds").innerText(), /\d%/);
      await click(page, "Undo");
      await see(page, "are won with best play");
      assert.equal(await monster.inputValue(), "Goblin");
      await page.getByLabel("Wins, %").fill("30");
      await click(page, "Tune");
      await see(page, "Write it in the file");
      await assertInSight(page.getByText(/^health = \d+$/).last());

      const rooms = Array.from(
        { length: 30 },
        (_, at) => `rooms.r${at}.exits.${at % 3 ? "east" : "north"} = "r${at + 1}"`,
      );
      await page
        .locator(".cm-content")
        .fill(`title = "Wide"\nstart = "r0"\ngoal = "r30"\nrooms.r30 = {}\n${rooms.join("\n")}`);
      await see(page, "31 rooms");
      const overflows = () =>
        page
          .locator(".map")
          .evaluate((map) => map.scrollWidth > map.clientWidth || map.scrollHeight > map.clientHeight);
      await click(page, "Fit the map");
      assert.equal(await overflows(), false);
      await click(page, "Zoom in");
      assert.equal(await overflows(), true);
      await click(page, "Fit the map");
      assert.equal(await overflows(), false);
    },
    device,
  );
}

pageTest("drawing and generating do not wait behind a solve", async (page) => {
  await page.goto(PAGE);
  await open(page, example("dungeons/dead-letter-office.toml"), "Edit");
  await see(page, "% of the budget");
  assert.match((await downloaded(page, () => click(page, "Picture"))).text, /^<svg/);
  await see(page, "The odds are on their way");
  await click(page, "New");
  await page.getByRole("dialog").getByRole("combobox").selectOption("A new one, made for you now");
  await page.getByLabel("Seed").fill("5");
  await choose(page, "Begin");
  await see(page, "12 rooms");
});

for (const [size, device] of [["a desktop", {}], ...PHONES]) {
  pageTest(
    `on ${size}, a map of 26 rooms can be read, and its buttons stay put`,
    async (page) => {
      const rooms = Array.from(
        { length: 25 },
        (_, at) =>
          `rooms.r${at} = { name = "Flooded Gallery ${at}", exits.${at % 3 ? "east" : "north"} = "r${at + 1}" }`,
      );
      const text = `title = "Wide"\nstart = "r0"\ngoal = "r25"\nrooms.r25 = {}\n${rooms.join("\n")}`;
      const assertLegible = async () => {
        const labels = await page.locator(".room b").evaluateAll((names) =>
          names.map((name) => ({
            pixels: Number.parseFloat(getComputedStyle(name).fontSize) * name.currentCSSZoom,
            isWhole: name.getBoundingClientRect().bottom <= name.parentElement.getBoundingClientRect().bottom,
          })),
        );
        assert.deepEqual(
          labels.filter(({ pixels, isWhole }) => pixels < 10.9 || !isWhole),
          [],
        );
      };
      await page.goto(PAGE);
      await open(page, file("wide.toml", text), "Edit");
      await see(page, "are won with best play");
      await assertLegible();
      await page.locator(".map").scrollIntoViewIfNeeded();
      await assertInSight(page.locator(".room.start b"));
      await assertSteady(page, ["Zoom in", "Zoom in", "Zoom out", "Fit the map", "Zoom in"]);

      await click(page, "Play");
      await page.getByRole("heading", { name: "Wide" }).waitFor();
      for (let at = 0; at < 8; at++) await say(page, at % 3 ? "east" : "north");
      await assertLegible();
    },
    device,
  );
}
