import assert from "node:assert/strict";
import {
  choose,
  click,
  downloaded,
  example,
  file,
  newGame,
  open,
  PAGE,
  PHONE,
  pageTest,
  replies,
  run,
  say,
  see,
  TWO_ROOMS,
  told,
} from "./support.js";

/** Clicks whatever the hint advises until the game ends, and returns the commands. */
async function followHints(page) {
  const commands = [];
  while (!(await page.locator(".outcome").isVisible())) {
    await told(page, () => click(page, "Hint"));
    const advised = page.locator(".advised");
    commands.push(await advised.getAttribute("data-command"));
    await told(page, () => advised.click());
  }
  return commands;
}

pageTest("a seed gives the arena of the program, line for line", async (page) => {
  const seed = "18446744073709551615";
  await newGame(page, "arena", seed);
  const keys = [..."abrmab".repeat(3), ..."b".repeat(40)].filter((key, at) => key !== "m" || at < 18);
  const [, ...wanted] = replies(["arena", "--seed", seed], keys);
  for (const [at, reply] of wanted.entries()) {
    assert.equal(
      await told(page, () => page.keyboard.press(keys[at])),
      reply.events.map((event) => event.text).join("\n"),
    );
    await see(page, `${reply.state.hero.health} / 100 HP`);
  }
  assert.notEqual(wanted.at(-1).status, "playing");
  await page.locator(`.outcome.${wanted.at(-1).status}`).waitFor();
});

pageTest(
  "the built-in dungeon is won on a phone by its hints, as the program would be",
  async (page) => {
    await newGame(page, "dungeon", 7);
    assert.equal(await page.locator(".room").count(), 1);
    const commands = await followHints(page);
    await see(page, "Congratulations! You have found the Sword of Light");
    assert.ok((await page.locator(".room").count()) >= 4);
    const { status, state } = replies(["dungeon", "--seed", "7"], commands).at(-1);
    assert.equal(status, "won");
    await see(page, `${state.hero.health} / ${state.hero.max_health} HP`);
  },
  PHONE,
);

pageTest("a generated dungeon is the program's for that seed, and can be played to its end", async (page) => {
  await newGame(page, "dungeon", 5, "A new one, made for you now");
  const made = file("made.toml", run("rpg-cli", ["generate", "--seed", "5"]));
  const commands = await followHints(page);
  const { status } = replies(["dungeon", made, "--seed", "5"], commands).at(-1);
  await page.locator(`.outcome.${status}`).waitFor();
});

pageTest("a game survives a reload, with its log and its undo", async (page) => {
  await newGame(page, "arena", 3);
  await say(page, "attack");
  const second = await say(page, "berserk");
  const scenery = await page.locator(".health").allTextContents();
  await page.reload();
  await see(page, second.split("\n")[0]);
  assert.deepEqual(await page.locator(".health").allTextContents(), scenery);
  assert.equal(await say(page, "undo"), "Undone: berserk.");
  assert.equal(await say(page, "b"), second);
});

pageTest("saves go both ways between the page and the program", async (page) => {
  const lines = ["take all", "north", "attack"];
  replies(["dungeon", "--seed", "11"], [...lines, `save ${file("theirs.json")}`]);
  await page.goto(PAGE);
  await open(page, file("theirs.json"));
  await see(page, "Seed 11");
  await say(page, "attack");
  const ours = await downloaded(page, () => click(page, "Save"));
  assert.deepEqual(
    replies(["resume", ours.path], [])[0].state,
    replies(["dungeon", "--seed", "11"], [...lines, "attack"]).at(-1).state,
  );
  run("rpg-cli", ["replay", ours.path]);
});

pageTest("the live chance is the solver's, and follows the game", async (page) => {
  const path = file("two.toml", TWO_ROOMS);
  await page.goto(PAGE);
  await open(page, path, "Play");
  const seed = (await page.getByText(/^Seed \d/).textContent()).slice(5);
  await page.getByRole("switch").check();
  const lines = [];
  for (const line of ["take all", "north", "attack"]) {
    await say(page, line);
    lines.push(line);
    const { win } = replies(["dungeon", path, "--seed", seed], [...lines, "hint"]).at(-1).hint;
    const percent =
      win > 0.9995 ? /(>99\.9|100\.0)% with best play/ : `${(100 * win).toFixed(1)}% with best play`;
    await see(page, percent);
  }
});

pageTest("keys ask which one, repeat an attack, and do not walk off after a battle", async (page) => {
  const rat = '{ kind = "dragon", name = "Rat", health = 2, attack = 1 }';
  const text = TWO_ROOMS.replace('attack = "1d6"', "attack = 1").replace(
    "exits.north",
    `monsters = [${rat}]\nexits.north`,
  );
  await page.goto(PAGE);
  await open(page, file("rat.toml", text), "Play");
  await see(page, "Lying here: Coin, Rope.");
  const press = (key) => told(page, () => page.keyboard.press(key));
  await press("5");
  assert.match(await press("2"), /Rope/);
  await press("6");
  assert.match(await press("Enter"), /defeated the Rat/);
  assert.match(await press("1"), /The battle is over/);
  await press("ArrowUp");
  await page.getByRole("heading", { name: "Wyrm" }).waitFor();
});

pageTest("a long hint shows progress, leaves the game playable, and can be cancelled", async (page) => {
  await page.goto(PAGE);
  await open(page, example("dungeons/drowned-abbey.toml"), "Play");
  await click(page, "Hint");
  await see(page, /states, \d+% of the budget/);
  assert.match(await say(page, "stats"), /Health/);
  await click(page, "Cancel");
  await page.locator(".work").waitFor({ state: "hidden" });
  assert.equal(await page.locator(".notice").count(), 0);
  assert.match(await say(page, "help"), /Reach the goal/);
});

pageTest("a new game asks before it replaces one in progress", async (page) => {
  await newGame(page, "arena", 3);
  await say(page, "attack");
  const begin = async () => {
    await click(page, "New game");
    await page.getByLabel("Seed").fill("4");
    await choose(page, "Begin");
  };
  await begin();
  await choose(page, "Keep it");
  assert.equal(await say(page, "undo"), "Undone: attack.");
  await say(page, "berserk");
  await begin();
  const kept = await downloaded(page, () => choose(page, "Download it first"));
  await see(page, /^Seed 4$/);
  assert.deepEqual(
    replies(["resume", kept.path], [])[0].state,
    replies(["arena", "--seed", "3"], ["berserk"])[1].state,
  );
});

pageTest("a heap of items leaves room for the other buttons", async (page) => {
  const heap = JSON.stringify(Array.from({ length: 300 }, (_, at) => `Thing ${at}`));
  const text = TWO_ROOMS.replace('["Coin", "Rope"]', heap);
  await page.goto(PAGE);
  await open(page, file("heap.toml", text), "Play");
  await see(page, "Type any of 289 more.");
  await told(page, () => page.getByRole("button", { name: /^north/ }).click());
  await page.getByRole("heading", { name: "Wyrm" }).waitFor();
});

pageTest("a new game can be of the dungeon in play", async (page) => {
  await page.goto(PAGE);
  await open(page, file("two.toml", TWO_ROOMS), "Play");
  await see(page, "Lying here");
  await click(page, "New game");
  await page.getByLabel("Seed").fill("4");
  await choose(page, "Begin");
  await see(page, /^Seed 4$/);
  await see(page, "Lying here: Coin, Rope.");
});

pageTest("the keys still play after a click on the current tab, or on the room", async (page) => {
  await newGame(page, "dungeon", 7);
  await page.getByRole("link", { name: "Dungeon", exact: true }).click();
  assert.match(await told(page, () => page.keyboard.press("ArrowUp")), /Whispering Corridor/);
  await page.getByRole("heading", { name: "Whispering Corridor" }).click();
  assert.match(await told(page, () => page.keyboard.press("ArrowDown")), /bars the way/);
});

pageTest(
  "on a phone, a crowded room with a long title leaves the attacks and the foe on the screen",
  async (page) => {
    const crowd = 'monsters = [{ kind = "goblin", count = 6 }, "wizard"]\nexits.north';
    const text = TWO_ROOMS.replace("Two Rooms", "Long title ".repeat(8).trim()).replace("exits.north", crowd);
    await page.goto(PAGE);
    await open(page, file("crowd.toml", text.replace("health = 20", "health = 200")), "Play");
    const foot = async (locator) => {
      const { y, height } = await locator.first().boundingBox();
      return y + height + (await page.evaluate(() => scrollY));
    };
    assert.ok((await foot(page.getByRole("button", { name: /^attack/ }))) <= PHONE.viewport.height);
    await say(page, "attack wizard");
    assert.ok((await foot(page.locator(".engaged"))) <= (await foot(page.locator(".scenery"))));
  },
  PHONE,
);

pageTest("a click too many after a battle walks nowhere until it is repeated", async (page) => {
  const rooms =
    'rooms.a.exits.east = "b"\nrooms.b = { monsters = ["goblin"], exits.north = "z" }\nrooms.z = {}';
  await page.goto(PAGE);
  await open(
    page,
    file("blow.toml", `title = "F"\nstart = "a"\ngoal = "z"\nhero.attack = 99\n${rooms}`),
    "Play",
  );
  await say(page, "east");
  const first = page.locator(".actions button").first();
  const spot = { position: { x: 20, y: 15 } };
  while ((await first.getAttribute("data-command")) !== "north") await told(page, () => first.click(spot));
  await first.click(spot);
  await see(page, "The battle is over, so this now means north.");
  assert.equal(await page.locator(".outcome").isVisible(), false);
  await first.click(spot);
  await page.locator(".outcome.won").waitFor();
});
