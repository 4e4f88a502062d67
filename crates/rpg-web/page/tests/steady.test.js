// Buttons stay where they are, keys keep working, and what matters stays in sight.

import assert from "node:assert/strict";
import {
  action,
  assertInSight,
  choose,
  click,
  file,
  newGame,
  open,
  PAGE,
  PHONE,
  pageTest,
  SIDEWAYS,
  SMALL_PHONE,
  say,
  see,
  told,
} from "./support.js";

const CRYPT = `title = "${"Long title ".repeat(8).trim()}"
start = "a"
goal = "z"
hero = { health = 200, starting_health = 150, attack = 5, heals = 2, escapes = 1, skills = [{ name = "Bash", damage = 1, uses = 1 }] }
monsters.ogre = { name = "Ogre", health = 40, attack = 3, description = "${"Huge. ".repeat(40)}", moves = [
  { name = "wind up", text = "It heaves.", then = "smash" }, { name = "smash", damage = 9, weight = 0 }] }
rooms.a.exits = { north = "b", down = { to = "z", secret = true } }
rooms.b = { description = "${"Damp walls. ".repeat(40)}", effect = -7, monsters = ["ogre"], exits.north = "z" }
rooms.z = {}`;

function places(page) {
  return page
    .locator(".orders button")
    .evaluateAll((buttons) =>
      buttons.map((button) => [
        (button.querySelector("b") ?? button).textContent,
        button.offsetLeft,
        button.offsetTop,
      ]),
    );
}

async function enterCrypt(page) {
  await page.goto(PAGE);
  await open(page, file("crypt.toml", CRYPT), "Play");
  await action(page, "north").waitFor();
}

for (const [size, device] of [
  ["desktop", {}],
  ["phone", PHONE],
]) {
  pageTest(
    `on a ${size}, no button moves, and every quick click on Attack is an attack`,
    async (page) => {
      await enterCrypt(page);
      const before = await places(page);
      await told(page, () => action(page, "north").click());
      await told(page, () => action(page, "bash").click());
      assert.deepEqual(await places(page), before);
      await action(page, "attack").click({ clickCount: 12 });
      await see(page, "defeated the Ogre");
      await say(page, "look");
      assert.deepEqual(
        await page.locator(".typed").allTextContents(),
        ["north", "use bash on ogre", ...Array(8).fill("attack"), "look"].map((line) => `› ${line}`),
      );
      assert.deepEqual(await places(page), before);
      assert.equal(await page.locator(".notice").count(), 0);

      await newGame(page, "arena", 3);
      const arena = await places(page);
      while (await action(page, "magic").isEnabled()) await told(page, () => action(page, "magic").click());
      assert.deepEqual(await places(page), arena);
    },
    device,
  );
}

for (const [size, device, rootFont] of [
  ["phone", PHONE],
  ["small phone", SMALL_PHONE],
  ["phone held sideways", SIDEWAYS],
  ["small phone with large text", SMALL_PHONE, "200%"],
]) {
  pageTest(
    `on a ${size}, what just happened and what can be done are in sight`,
    async (page) => {
      await enterCrypt(page);
      if (rootFont) await page.addStyleTag({ content: `html { font-size: ${rootFont} }` });
      const assertButtons = async () => {
        for (const button of await page.locator(".orders button").all()) await assertInSight(button);
        assert.deepEqual(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth]), [
          0,
          device.viewport.width,
        ]);
      };
      await told(page, () => action(page, "north").tap());
      await assertInSight(page.locator(".entry:last-child .bad"));
      await told(page, () => action(page, "attack").tap());
      for (const part of [".foes h3", ".foes .health", ".foes .warning", ".party .health"])
        await assertInSight(page.locator(part));
      await assertButtons();

      for (const [query, answer] of [
        ["Help", "Reach the goal"],
        ["Stats", "Health"],
        ["Inventory", /./],
      ]) {
        await click(page, query);
        await page.getByRole("dialog").locator(".entry", { hasText: answer }).waitFor();
        await assertInSight(page.getByRole("dialog").getByRole("heading"));
        await choose(page, "Close");
      }

      await page.goto(`${PAGE}#/encounter`);
      await action(page, "sweep").waitFor();
      await assertInSight(page.locator(".foes .fighter"));
      await assertInSight(page.locator(".party .active"));
      await assertButtons();
    },
    device,
  );
}

pageTest(
  "on a phone, the progress of generating is in sight",
  async (page) => {
    await page.goto(`${PAGE}#/dungeon`);
    await click(page, "New game");
    await page.getByRole("dialog").getByRole("combobox").selectOption("A new one, made for you now");
    await page.getByLabel("Rooms").fill("30");
    await choose(page, "Begin");
    await page.getByText("Making a dungeon").waitFor();
    await assertInSight(page.getByText("Making a dungeon"));
    await click(page, "Cancel");
    await click(page, "New game");
    assert.equal(await page.getByLabel("Rooms").inputValue(), "30");
  },
  PHONE,
);

pageTest("the keys play on after a click anywhere, and the chance stays switched on", async (page) => {
  await enterCrypt(page);
  await page.getByRole("link", { name: "Dungeon", exact: true }).click();
  await told(page, () => page.keyboard.press("ArrowUp"));
  await told(page, () => page.keyboard.press("6"));
  for (const elsewhere of [
    () => page.getByRole("switch").click(),
    () => click(page, "Switch between light and dark"),
    () => page.mouse.click(2, 400),
    () => page.locator(".place").click(),
  ]) {
    await elsewhere();
    assert.match(await told(page, () => page.keyboard.press("Enter")), /Ogre/);
    assert.match(await told(page, () => page.keyboard.press("u")), /Undone/);
    assert.match(await told(page, () => page.keyboard.press("1")), /Ogre/);
    await told(page, () => page.keyboard.press("u"));
    await told(page, () => page.keyboard.press("1"));
  }
  await page.reload();
  await page.locator(".chance output", { hasText: "%" }).waitFor();
  assert.ok(await page.getByRole("switch").isChecked());
});

pageTest("a double click opens one dialog, and does not answer it", async (page) => {
  await page.goto(`${PAGE}#/workshop`);
  for (const name of ["New", "Share", "Open"]) {
    await page
      .getByRole("button", { name, exact: true })
      .evaluate((button) => [button.click(), button.click()]);
    await page.getByRole("dialog").getByRole("button").last().dispatchEvent("click", { detail: 2 });
    await see(page, "are won with best play");
    assert.equal(await page.locator("dialog[open]").count(), 1);
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
  }
});
