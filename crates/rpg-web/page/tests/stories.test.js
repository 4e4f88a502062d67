import assert from "node:assert/strict";
import {
  action,
  append,
  assertInSight,
  choose,
  click,
  downloaded,
  file,
  link,
  mainPathTest,
  open,
  PAGE,
  PHONES,
  pageTest,
  replies,
  say,
  see,
  told,
} from "./support.js";

const SHOP = `title = "Shop"
start = "shop"
goal = "yard"
variables = { gold = { start = 5, show = true }, rung = false }
endings.hired = { text = "You take the apron.", wins = false }
rooms.yard = {}

[rooms.shop]
description = "A <b>bell</b> hangs by the door."
exits.north = { to = "yard", when = "rung", blocked = "The door is latched." }
on_entry = [{ text = "The grocer looks up." }]
choices = [
  { label = "Buy a plum", cost = { gold = 1 } },
  { label = "Hint", set = { rung = true }, text = "He lifts the latch." },
  { label = "Help him", text = "He looks you over.", choices = [
    { label = "Buy the shop", cost = { gold = 5 } },
    { label = "Ask for work", ending = "hired" },
    { label = "Leave" },
  ] },
]`;

const latest = (page) => page.locator(".story .entry").last();

async function enterShop(page) {
  await page.goto(link("dungeon", SHOP));
  await action(page, "Buy a plum").waitFor();
}

mainPathTest("a story is played by its buttons, through a reload and a save in mid-talk", async (page) => {
  await enterShop(page);
  assert.match(
    await latest(page).textContent(),
    /A <b>bell<\/b> hangs by the door\.\nThe grocer looks up\.$/,
  );
  assert.doesNotMatch(
    await page.locator(".scenery, .actions").allTextContents().then(String),
    /attack|heal|100/i,
  );
  await see(page, "The door is latched.");
  await told(page, () => action(page, "Buy a plum").click());
  await see(page, "gold 4");
  assert.equal(await say(page, "help him"), "» Help him\nHe looks you over.");

  await page.reload();
  await see(page, "That costs 5 gold, and you have 4.");
  assert.equal(await action(page, "Buy the shop").getAttribute("aria-disabled"), "true");
  const { path } = await downloaded(page, () => click(page, "Save"));
  assert.equal(replies(["resume", path], [])[0].state.talking, true);

  await action(page, "Ask for work").click();
  await page.getByRole("heading", { name: "The End" }).waitFor();
  await see(page.locator(".outcome"), "Ending: hired");
  assert.match(await told(page, () => click(page, "Undo")), /He looks you over\.$/);
  await told(page, () => page.keyboard.press("3"));

  // The aid is no choice, though a choice has its name.
  assert.match(await told(page, () => page.keyboard.press("h")), /^Best for the whole game: hint\./);
  assert.match(await say(page, "hint hired"), /Best for the whole game: help him\./);
  await told(page, () => action(page, "Hint").click());
  await action(page, "north").click();
  await page.getByRole("heading", { name: "Victory" }).waitFor();
});

for (const [size, phone] of PHONES) {
  pageTest(
    `at ${size} a story and its choices are in sight, and a double tap makes one choice`,
    async (page) => {
      await enterShop(page);
      for (const part of [page.locator(".variables"), action(page, "Help him"), action(page, "north")])
        await assertInSight(part);
      await action(page, "Buy a plum").dblclick({ delay: 60 });
      await action(page, "Buy a plum").dblclick();
      await say(page, "look");
      assert.equal(await page.locator(".variables").textContent(), "gold 3");
      await action(page, "Help him").dblclick({ delay: 60 });
      for (const reply of ["Buy the shop", "Ask for work", "Leave"]) await assertInSight(action(page, reply));
      await assertInSight(latest(page));
    },
    phone,
  );
}

pageTest("the workshop offers a story, and gives the odds of its endings", async (page) => {
  await page.goto(`${PAGE}#/workshop`);
  await click(page, "New");
  await page.getByRole("dialog").getByRole("combobox").selectOption("The Last Boat (a story)");
  await choose(page, "Begin");
  await see(page, "3 endings: ok.");
  const oarsman = page.getByRole("row", { name: "oarsman (loss)" });
  await oarsman.waitFor();
  assert.deepEqual(await oarsman.getByRole("cell").allTextContents(), ["100.0%", "0%"]);
  assert.equal(await page.locator(".corridor.chosen").count(), 1);
});

pageTest("the workshop marks a dead end on its line, and plays from it", async (page) => {
  await page.goto(PAGE);
  await open(page, file("shop.toml", SHOP), "Edit");
  await see(page, "1 ending: ok.");
  await append(
    page,
    `\n[rooms.shop.exits.down]\nto = "cellar"\none_way = true\n[rooms.cellar]\nname = "Damp Cellar"`,
  );
  await see(page, /Line 22: warning: a dead end in `cellar`/);
  await page.locator(".cm-lintRange-warning").first().waitFor();
  await click(page, "Play from this dead end");
  await page.getByRole("heading", { name: "Damp Cellar" }).waitFor();
  assert.match(await latest(page).textContent(), /dead end in "cellar".* after .*down"/);
  await click(page, "Edit");
  await click(page, "Play");
  await action(page, "Buy a plum").waitFor();
});

pageTest("a story with no monsters offers its heals while one can be used", async (page) => {
  await page.goto(link("dungeon", SHOP.replace("cost = { gold = 1 }", "effect = -10")));
  await see(page, /write heals = 0 if wounds should last/);
  await told(page, () => action(page, "Buy a plum").click());
  assert.match(await action(page, "Heal").textContent(), /3 left/);
  await action(page, "Heal").click();
  await action(page, "Heal").waitFor({ state: "detached" });
});
