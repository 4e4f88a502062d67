// Buttons stay where they are, keys keep working, and what matters stays in sight.

import assert from "node:assert/strict";
import {
  action,
  assertInSight,
  choose,
  click,
  example,
  file,
  newGame,
  open,
  PAGE,
  PHONE,
  PHONES,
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
monsters.ogre = { name = "Ogre", health = 40, attack = 0, description = "${"Huge. ".repeat(40)}", moves = [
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
        await page.getByRole("dialog").getByText(answer).first().waitFor();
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
    await page.getByRole("dialog").getByRole("button").last().waitFor();
    assert.equal(await page.locator("dialog[open]").count(), 1);
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });

    await click(page, name);
    await page.getByRole("dialog").getByRole("button").last().dispatchEvent("click", { detail: 2 });
    assert.equal(await page.locator("dialog[open]").count(), 1);
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
  }
});

const SMASH = `moves = [{ name = "wind up", text = "It heaves.", then = "smash" }, { name = "smash", damage = 1, weight = 0 }]`;

/** A room of the crypt, with a pack of ogres who all announce their next move in the first round. */
function den(count) {
  return CRYPT.replace(
    'monsters = ["ogre"]',
    `together = true, monsters = [{ kind = "ogre", count = ${count}, health = 10 }]`,
  );
}

function brawl(count) {
  const member = (name) =>
    `{ name = "${name}", health = 99, attack = 1, skills = [{ name = "Jab", damage = 1 }] }`;
  return `title = "Brawl"\nambush = 1\nfoes = [{ kind = "ogre", count = ${count} }]
party = [${["Ann", "Bo", "Cy", "Di"].map(member)}]\nmonsters.ogre = { health = 40, attack = 0, ${SMASH} }`;
}

async function assertAllInSight(page, selector, count) {
  assert.equal(await page.locator(selector).count(), count, selector);
  for (const each of await page.locator(selector).all()) await assertInSight(each);
}

async function assertLogEndInSight(page) {
  const hidden = await page
    .locator(".story")
    .evaluate((box) => box.scrollHeight - box.clientHeight - box.scrollTop);
  assert.ok(hidden <= 1, `${hidden} pixels of the log's end are cut off`);
  await assertInSight(page.locator(".story"));
}

async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Two taps of a finger, a fifth of a second apart by their own clock, however long `between` takes. */
async function doubleTap(page, point, between) {
  const [session, now] = [await page.context().newCDPSession(page), Date.now() / 1000];
  const tap = async (timestamp) => {
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point], timestamp });
    await session.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp: timestamp + 0.03,
    });
  };
  await between(() => tap(now));
  await tap(now + 0.2);
}

/** Every line that has been played, once all that was tapped has been. */
async function played(page) {
  await say(page, "look");
  const look = page.locator(".entry:last-child .typed", { hasText: "look" });
  await look.waitFor({ state: "attached" });
  return (await page.locator(".typed").allTextContents()).slice(0, -1).map((line) => line.slice(2));
}

for (const [size, device] of PHONES) {
  pageTest(
    `at ${size}, every announcement and every fighter's health is in sight, and the end of a round`,
    async (page) => {
      await page.goto(PAGE);
      for (const count of [1, 2]) {
        await open(page, file("den.toml", den(count)), "Play");
        if (count > 1) await choose(page, "Replace it");
        await see(page, "150/200");
        await told(page, () => action(page, "north").click());
        await told(page, () => action(page, "attack").click());
        await assertAllInSight(page, ".health", 1 + count);
        await assertAllInSight(page, ".announced", count);
        await assertLogEndInSight(page);
      }
      await told(page, () => action(page, "attack").click());
      assert.deepEqual(await page.locator(".foes h3").allTextContents(), ["Ogre 2"]);

      for (const [count, announcements] of [
        [4, 4],
        [10, 1],
      ]) {
        await open(page, file("brawl.toml", brawl(count)), "Play");
        await page.getByRole("heading", { name: `Ogre ${count}` }).waitFor();
        await assertAllInSight(page, ".health", 4 + count);
        await assertAllInSight(page, ".announced", announcements);
        assert.match(await page.locator(".entry").last().textContent(), /Ogre 1 prepares smash/);
        await assertLogEndInSight(page);
      }

      await open(page, example("encounters/ghouls.toml"), "Play");
      await page.getByRole("heading", { name: "Ghoul 12" }).waitFor();
      await click(page, "New game");
      await page.getByLabel("Seed").fill("1");
      await choose(page, "Begin");
      await see(page, /^Seed 1$/);
      await assertAllInSight(page, ".health", 16);
    },
    device,
  );

  pageTest(
    `at ${size}, a move leaves a scrolled page where it is, so a double tap on Undo undoes twice`,
    async (page) => {
      await enterCrypt(page);
      for (const line of ["north", "attack", "attack"]) await say(page, line);
      const undo = page.getByRole("button", { name: "Undo" });
      // As far as leaves Undo in the window.
      await undo.evaluate((button) => scrollBy(0, button.getBoundingClientRect().top - 60));
      const before = await middle(undo);
      await doubleTap(page, before, (tap) => told(page, tap));
      await page.locator(".entry", { hasText: "Undone" }).nth(1).waitFor();
      assert.deepEqual(await middle(undo), before);
      assert.deepEqual(await played(page), ["north", "attack", "attack", "undo", "undo"]);
    },
    device,
  );

  pageTest(
    `at ${size}, a tap too many reaches neither what a dialog covered nor the next member's skill`,
    async (page) => {
      await page.goto(PAGE);
      await open(page, file("brawl.toml", brawl(2)), "Play");
      const attack = await middle(action(page, "attack"));
      await doubleTap(page, await middle(action(page, "jab")), (tap) => told(page, tap));
      await see(page, "Bo to move");
      assert.deepEqual(await middle(action(page, "attack")), attack);

      await click(page, "Help");
      const close = page.getByRole("dialog").getByRole("button", { name: "Close" });
      await close.evaluate((button, { x, y }) => {
        button.style = `position: fixed; left: ${x - 30}px; top: ${y - 20}px`;
      }, attack);
      await doubleTap(page, attack, async (tap) => {
        await tap();
        await page.locator("dialog").waitFor({ state: "detached" });
      });
      assert.deepEqual(await played(page), ["use jab on ogre 1"]);
    },
    device,
  );
}
