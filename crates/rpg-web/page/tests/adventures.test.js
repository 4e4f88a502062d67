import assert from "node:assert/strict";
import {
  action,
  choose,
  click,
  downloaded,
  example,
  file,
  followHints,
  link,
  mainPathTest,
  newGame,
  open,
  PAGE,
  PHONE,
  pageTest,
  replies,
  run,
  say,
  see,
  send,
  TWO_ROOMS,
  told,
  VAST,
} from "./support.js";

mainPathTest("a seed gives the arena of the program, line for line", async (page) => {
  const seed = "18446744073709551615";
  await newGame(page, "arena", seed);
  const keys = [..."abrmab".repeat(3), ..."b".repeat(40)].filter((key, at) => key !== "m" || at < 18);
  const [, ...wanted] = replies(["arena", "--seed", seed], keys);
  for (const [at, reply] of wanted.entries()) {
    assert.equal(
      await told(page, () => page.keyboard.press(keys[at])),
      reply.events.map((event) => event.text).join("\n"),
    );
    await see(page, `${reply.state.hero.health}/100`);
  }
  assert.notEqual(wanted.at(-1).status, "playing");
  await page.locator(`.outcome.${wanted.at(-1).status}`).waitFor();
});

mainPathTest(
  "the built-in dungeon is won on a phone by its hints, as the program would be",
  async (page) => {
    await newGame(page, "dungeon", 7);
    assert.equal(await page.locator(".room").count(), 1);
    const commands = await followHints(page);
    await see(page, "Congratulations! You have found the Sword of Light");
    assert.ok((await page.locator(".room").count()) >= 4);
    const { status, state } = replies(["dungeon", "--seed", "7"], commands).at(-1);
    assert.equal(status, "won");
    await see(page, `${state.hero.health}/${state.hero.max_health}`);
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

mainPathTest("a game survives a reload, with its log and its undo", async (page) => {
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

mainPathTest("saves go both ways between the page and the program", async (page) => {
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

mainPathTest("the live chance is the solver's, and follows the game", async (page) => {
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
    const percent = win > 0.9995 ? /^(>99\.9|100\.0)%$/ : `${(100 * win).toFixed(1)}%`;
    await page.locator(".chance output", { hasText: percent }).waitFor();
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
  await page.locator(".work:visible").waitFor({ state: "detached" });
  assert.equal(await page.locator(".notice").count(), 0);
  assert.match(await say(page, "look"), /\w/);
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
  await see(page, "and 293 more");
  await told(page, () => page.getByRole("button", { name: /^north/ }).click());
  await page.getByRole("heading", { name: "Wyrm" }).waitFor();
});

pageTest("one item is taken by a tap, and a button that can never be used is left out", async (page) => {
  await page.goto(PAGE);
  await open(page, file("two.toml", TWO_ROOMS), "Play");
  assert.match(await told(page, () => click(page, "Take Rope")), /Rope/);
  await see(page, "Lying here: Coin.");
  assert.deepEqual(await page.locator(".actions b").allTextContents(), [
    "north",
    "south",
    "Attack",
    "Take all",
  ]);
});

pageTest("help is about the page's buttons, however it is asked for", async (page) => {
  await page.goto(PAGE);
  await open(page, file("two.toml", TWO_ROOMS), "Play");
  for (const ask of [() => click(page, "Help"), () => page.keyboard.press("?"), () => send(page, "help")]) {
    await ask();
    const help = await page.getByRole("dialog", { name: "How to play" }).textContent();
    assert.match(help, /Reach the goal.*Tap an item/);
    assert.doesNotMatch(help, /prompt|quit|Flee|bonus/);
    await choose(page, "Close");
    await page.locator("dialog").waitFor({ state: "detached" });
  }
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

pageTest("past the budget, the live chance and a hint are about what careful play wins", async (page) => {
  await page.goto(PAGE);
  await open(page, file("vast.toml", VAST), "Play");
  await page.getByRole("switch").check();
  await page.locator(".chance output", { hasText: /^about \d/ }).waitFor();
  assert.match(
    await told(page, () => click(page, "Hint")),
    /Careful play says: north\.\s*Careful play wins about \d/,
  );
  await say(page, "north");
  await told(page, () => action(page, "attack").click());
  await page.locator(".chance output", { hasText: /^about \d/ }).waitFor();
});

pageTest("the arena says what its actions do, and its hint has one form", async (page) => {
  await newGame(page, "arena", 7);
  assert.match(await action(page, "berserk").textContent(), /triple damage, take double/);
  assert.match(await action(page, "magic").textContent(), /full health, for 1 MP/);
  const hint = await told(page, () => click(page, "Hint"));
  assert.match(hint, /wins 99\.99\d+%/);
  assert.doesNotMatch(hint, /1 in/);
});

pageTest("Play again begins at once, in the same dungeon", async (page) => {
  await page.goto(PAGE);
  await open(page, file("stroll.toml", TWO_ROOMS.replace(/monsters.*/, "")), "Play");
  await see(page, "Lying here");
  await say(page, "north");
  await click(page, "Play again");
  await see(page, "Lying here: Coin, Rope.");
  assert.equal(await page.getByRole("dialog").count(), 0);
});

pageTest(
  "an item is used from its menu, and a pack is fought by tapping",
  async (page) => {
    const pack = 'together = true\nmonsters = [{ kind = "goblin", count = 3, health = 50, attack = 1 }]';
    const text = TWO_ROOMS.replace(/monsters.*/, pack).replace('"Rope"', '{ name = "Bomb", use.damage = 7 }');
    await page.goto(PAGE);
    await open(page, file("pack.toml", text), "Play");
    for (const name of ["take all", "north"]) await told(page, () => action(page, name).tap());
    await page.getByRole("button", { name: "Aim at Goblin 2" }).tap();
    await action(page, "items").tap();
    await told(page, () => page.getByRole("dialog").getByRole("button", { name: /^Bomb/ }).tap());
    assert.deepEqual(await page.locator(".foes .health").allTextContents(), ["50/50", "43/50", "50/50"]);
    await page.getByRole("button", { name: "Aim at Goblin 3" }).tap();
    await told(page, () => action(page, "attack").tap());
    const [first, second, third] = await page.locator(".foes .health").allTextContents();
    assert.deepEqual([first, second, third === "50/50"], ["50/50", "43/50", false]);
  },
  PHONE,
);

mainPathTest(
  "an encounter is played by taps as the program plays it, and its save gives its file",
  async (page) => {
    await newGame(page, "encounter", 5);
    const commands = [];
    for (const [target, name] of [
      ["Witch", "attack"],
      ["Keeper", "pepper"],
      ["Hound 2", "attack"],
      [null, "sweep"],
      [null, "flurry"],
    ]) {
      if (target) await page.getByRole("button", { name: `Aim at ${target}` }).tap();
      commands.push(await action(page, name).getAttribute("data-command"));
      await told(page, () => action(page, name).tap());
    }
    assert.deepEqual(commands.slice(0, 3), ["attack witch", "use pepper on keeper", "attack hound 2"]);
    const { state } = replies(["encounter", "--seed", "5"], commands).at(-1);
    const standing = state.foes.filter(({ health }) => health > 0);
    const healths = [...state.party, ...standing].map((each) => `${each.health}/${each.max_health}`);
    assert.deepEqual(await page.locator(".health").allTextContents(), healths);

    const save = await downloaded(page, () => click(page, "Save"));
    // Away from the game, so that the next Edit is that of the save.
    await page.goto(`${PAGE}#/`);
    await page.getByRole("button", { name: "Edit", exact: true }).waitFor({ state: "hidden" });
    await open(page, save.path);
    await click(page, "Edit");
    await page.getByRole("button", { name: /^Berrin / }).waitFor();
    const { path } = await downloaded(page, () => click(page, "Download"));
    assert.deepEqual(replies(["encounter", path, "--seed", "5"], commands).at(-1).state, state);
  },
  PHONE,
);

pageTest("a tabletop turn is ended by its button, and the dying are shown", async (page) => {
  // No die decides anything here. A goblin's critical blow would kill Bo outright.
  const text = `title = "Den"\nfoes = ["rat"]\nmonsters.rat = { health = 2, attack = 4, picks = "weakest" }
party = [{ name = "Ann", health = 30, attack = 5 }, { name = "Bo", health = 3, attack = 1, death_saves = true }]`;
  await page.goto(PAGE);
  await open(page, file("den.toml", text), "Play");
  await see(page, /^Ann to move\s*an action left$/);
  await action(page, "end").click();
  await see(page, "Bo to move");
  await told(page, () => action(page, "end").click());
  await see(page, "Dying (0 passed, 0 failed)");
  await action(page, "attack").click();
  await page.locator(".outcome.won").waitFor();
});

pageTest("a hint in an encounter aims its button, at a friend too", async (page) => {
  const text = `title = "Mend"\nfoes = [{ kind = "goblin", count = 2, health = 5, attack = 4, picks = "first" }]
party = [{ name = "Ann", health = 30, starting_health = 2, attack = 5, skills = [{ name = "Cure", heal = 20, ally = true }] },
  { name = "Bo", health = 9, starting_health = 1, attack = 1 }]`;
  await page.goto(PAGE);
  await open(page, file("mend.toml", text), "Play");
  assert.equal(await action(page, "cure").getAttribute("data-command"), "use cure on ann");
  await page.getByRole("button", { name: "Aim at Bo" }).click();
  assert.equal(await action(page, "cure").getAttribute("data-command"), "use cure on bo");
  assert.equal((await followHints(page))[0], "use cure on ann");
  await page.locator(".outcome.won").waitFor();
});

pageTest("what could mean two things is told, from a file, in the planner and from a link", async (page) => {
  const text = `title = "Doubt"\nfoes = ["goblin"]\nparty = [{ name = "Ann", health = 9, attack = 5, armor = 16 }]`;
  const warning = /has no .to_hit., so never misses/;
  await page.goto(link("encounter", text));
  await see(page, warning);
  await page.reload();
  await open(page, file("doubt.toml", text));
  await page.getByRole("dialog").getByText(warning).waitFor();
  await choose(page, "Edit");
  await page.locator(".planner").getByText(warning).filter({ visible: true }).first().waitFor();
});
