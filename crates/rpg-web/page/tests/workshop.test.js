import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { choose, click, downloaded, file, open, PAGE, pageTest, run, see, TWO_ROOMS } from "./support.js";

pageTest("the workshop gives the program's odds, by room, and tunes as it does", async (page) => {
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
  await click(page, "Play");
  await page.getByRole("heading", { name: "Wet Steps" }).waitFor();
});

pageTest("a fault is marked where it is typed, and the draft survives a reload", async (page) => {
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
