import assert from "node:assert/strict";
import { assertOdds, BLOCK, DUEL, input, plan, set, sheet, solved, written } from "./planning.js";
import {
  append,
  assertInSight,
  choose,
  click,
  mainPathTest,
  PAGE,
  PHONE,
  PHONES,
  pageTest,
  run,
  see,
} from "./support.js";

function count(page, name, wanted) {
  return page.getByLabel(`${name}: how many`).getByText(String(wanted), { exact: true }).waitFor();
}

mainPathTest(
  "on a phone, four classes meet pasted and built-in monsters, with the program's odds, and are played from a link",
  async (page) => {
    await page.goto(`${PAGE}#/planner`);
    await page.getByLabel("All at level").selectOption("1");
    await page.getByLabel("Rogue's class").selectOption("Ranger");
    await click(page, "New");
    await choose(page, "Keep this party");
    await choose(page, "Replace it");
    await see(page, "Add a monster.");

    await click(page, "Find a monster");
    await page.keyboard.type("wolf");
    await page.keyboard.press("Enter");
    await click(page, "One Wolf more");
    await count(page, "Wolf", 2);
    await click(page, "Paste a block");
    await page.keyboard.insertText(BLOCK);
    await see(page, "19 health, armor 13, +4 to hit, challenge 1");
    await see(page, "Bite 1d8+2 piercing");
    await see(page, "Left out of the odds: Wet Clay");
    await see(page, "Of no bearing without a map: Keen Smell");
    await choose(page, "Add");
    await count(page, "Kiln Hound", 1);

    await see(page, "First look, no mistakes");
    await assertInSight(page.locator(".headline strong"));
    const { party } = await assertOdds(page);
    assert.deepEqual(
      party.map(({ name }) => name),
      ["Fighter", "Ranger", "Cleric", "Wizard"],
    );
    await page.locator(".odds").getByText("Kiln Hound: Wet Clay").waitFor();

    await click(page, "Share");
    const address = await page.getByLabel("Or a link").inputValue();
    await choose(page, "Close");
    await page.goto(PAGE + address);
    await page.locator(".foes").getByText("Kiln Hound").first().waitFor();
  },
  PHONE,
);

for (const [size, device] of PHONES) {
  const { width } = device.viewport;
  pageTest(
    `at ${size}, the verdict stays in sight, taps add up, and a double tap removes one monster`,
    async (page) => {
      await plan(page, DUEL.replace("foes = [", 'foes = [{ srd = "bat" }, '));
      await solved(page);
      await page.getByRole("button", { name: "One Rat more" }).click({ clickCount: 3 });
      await count(page, "Rat", 5);
      await page.getByRole("button", { name: "No Bat" }).dblclick();
      assert.match((await written(page)).text, /foes = \[\{ kind = "rat", count = 5 \}\]/);
      await page.getByRole("button", { name: "One Rat fewer" }).click({ clickCount: 5 });
      await count(page, "Rat", 1);

      await set(page, "Rat", "Damage", "2d6+1");
      await (await input(page, "Rat", "Goes for")).selectOption("The first");
      await assertOdds(page);
      await page.locator(".notice").waitFor({ state: "detached" });
      await page.getByRole("button", { name: "Remove Rat" }).scrollIntoViewIfNeeded();
      for (const part of [".word", ".headline span:last-child small"])
        await assertInSight(page.locator(part));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    },
    device,
  );
}

pageTest("the other ways to play are the program's, and go when the fight changes", async (page) => {
  await plan(
    page,
    DUEL.replace("party = [", 'party = [{ name = "Bo", health = 6, armor = 12, attack = 3 }, '),
  );
  const { path } = await written(page);
  await click(page, "Compare other ways to play");
  const rows = page.locator(".odds table", { hasText: "Wiped out" }).locator("tbody tr");
  await rows.first().waitFor();
  const shown = await rows.evaluateAll((all) =>
    all.map(({ cells }) => [...cells].map((cell) => cell.textContent)),
  );
  const report = run("rpg-cli", ["odds", "encounter", path]).replace(/ +/g, " ");
  assert.equal(shown.length, 3);
  for (const [words, ...figures] of shown)
    assert.ok(report.includes([words.replace(/ (as written|± \d+)?$/, ""), ...figures].join(" ")), report);

  await click(page, "One Rat more");
  await rows.first().waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Compare other ways to play" }).waitFor();
});

pageTest("monsters are found by challenge, and a block that cannot be read says why", async (page) => {
  await plan(page, DUEL);
  await click(page, "Find a monster");
  await page.getByLabel("Challenge").selectOption("30");
  assert.deepEqual(await page.locator(".found button").allTextContents(), ["Tarrasque CR 30"]);
  await page.getByLabel("Name").fill("1/8");
  await choose(page, "Kobold CR 1/8");
  await count(page, "Kobold", 1);

  await click(page, "Paste a block");
  await page.keyboard.insertText(BLOCK.replace(/Hit Points.*\n/, ""));
  await see(page, /^Line \d+: .*hit points/i);
  await choose(page, "Add");
  await page.getByLabel("One or more, as copied").fill(`${BLOCK}\n${BLOCK.replace("Kiln", "Bog")}`);
  await see(page, "Bog Hound");
  await choose(page, "Add");
  await count(page, "Bog Hound", 1);
  assert.match(run("rpg-cli", ["check", (await written(page)).path]), /5 foes/);
});

mainPathTest("the mistakes are in the headline, and outlast a reload", async (page) => {
  await plan(page, DUEL);
  const best = await assertOdds(page);
  await page.getByRole("slider").fill("30");
  await page.reload();
  await see(page, "Exact, 30% mistakes");
  assert.ok((await assertOdds(page, "--mistakes", "0.3")).win < best.win);
});

for (const [varied, key, device] of [
  ["How many", "count", PHONES[0][1]],
  ["Health", "health", PHONE],
]) {
  mainPathTest(
    `a tune of ${key} is the program's, outlasts a new title, and shows its result when written`,
    async (page) => {
      await plan(page, DUEL);
      const args = ["tune", (await written(page)).path, "--monster", "Rat", "--win", "0.3", "--vary", key];
      const tuned = JSON.parse(run("rpg-cli", [...args, "--json"]));
      await page.getByRole("combobox", { name: "Change" }).selectOption(varied);
      await page.getByLabel("Wins, %").fill("30");
      await click(page, "Tune");
      await see(page, `Give Rat ${key} = ${tuned[key]}`);
      await solved(page);

      await page.locator(".headline").evaluate((headline) => {
        const note = () => headline.setAttribute("data-changed", "");
        new MutationObserver(note).observe(headline, { subtree: true, characterData: true, childList: true });
      });
      await page.getByLabel("Title").fill("A Much Longer Title");
      await see(page, 'title = "A Much Longer Title"');
      await append(page, "# A note\n");
      await solved(page);
      assert.equal(await page.locator(".headline").getAttribute("data-changed"), null);

      await click(page, "Write it in the file");
      await see(page, "Rat now has");
      await page.locator(".headline[data-changed]").waitFor();
      await solved(page);
      const result = page.getByText(`Best play wins ${(100 * tuned.win).toFixed(1)}%.`);
      await assertInSight(result);
      assert.equal((await assertOdds(page)).win, tuned.win);
    },
    device,
  );
}

mainPathTest(
  "a monster's two attacks come in one turn, or share its turns, and it says which",
  async (page) => {
    const share = (move, words) =>
      page.locator(".part", { hasText: move }).locator(".share").getByText(words).waitFor();
    await plan(page, DUEL);
    await sheet(page, "Rat");
    await click(page, "Add a move");
    await choose(page, "An attack in place of the usual one");
    await share(/^Heavy Blow/, /about (4[7-9]|5[0-3])% of turns/);
    await set(page, "Heavy Blow", "Lots in the draw", "3");
    await share(/^Strike/, /about 2[2-8]% of turns/);
    await click(page, "Remove Heavy Blow");

    await click(page, "Add a move");
    await choose(page, "Another attack in the same turn");
    await share(/^Multiattack/, "every turn");
    await share(/^Claw/, "part of Multiattack");
    await set(page, "Claw", "Name", "Strike");
    await (await input(page, "Claw", "Name")).fill("Strike");
    await see(page, "Another move has that name.");
    await set(page, "Claw", "Name", "Tail");
    assert.match((await written(page)).text, /combo = \["Strike", "Tail"\]/);
    await assertOdds(page);
  },
);

pageTest(
  "fighters are made from nothing with every move on offer, and removed without a trace",
  async (page) => {
    await plan(page, DUEL);
    const addAll = async (offers) => {
      for (let at = 0; at < offers; at++) {
        const before = await page.locator(".part").count();
        await click(page, "Add a move");
        await page.getByRole("dialog").getByRole("button").nth(at).click();
        await page.locator(".part").nth(before).waitFor();
      }
    };
    await click(page, "Add a member");
    await choose(page, "From nothing");
    await addAll(6);
    await set(page, "Hero", "To hit", "9");
    assert.equal(await (await input(page, "Bolt", "To hit")).getAttribute("placeholder"), "9");
    assert.doesNotMatch((await written(page)).text, /"Bolt".*to_hit/);
    assert.match(run("rpg-cli", ["check", (await written(page)).path]), /2 members.*ok/);
    await click(page, "Remove Hero");

    await click(page, "Make one up");
    await addAll(5);
    assert.match(run("rpg-cli", ["check", (await written(page)).path]), /3 foes.*ok/);
    await click(page, "Remove Monster");
    assert.equal((await written(page)).text, DUEL);
    await click(page, "Undo");
    await count(page, "Monster", 1);
  },
);

pageTest("any figure of a class or a built-in monster can be changed, and changed back", async (page) => {
  const text = 'title = "T"\nparty = [{ class = "fighter", level = 1 }]\nfoes = [{ srd = "owlbear" }]\n';
  await plan(page, text);
  assert.equal(await (await input(page, "Owlbear", "Health")).getAttribute("placeholder"), "59");
  await set(page, "Owlbear", "Health", "9");
  await page.getByText("Saves, resistances and slots").click();
  await set(page, "Owlbear", "DEX save", "+4");
  await set(page, "Beak", "Damage", "1d4");
  await see(page, "now its own");
  assert.match((await written(page)).text, /health = 9, saves = \{ dex = \+4 \}.*"Beak", damage = "1d4"/s);
  await assertOdds(page);

  await click(page, "Restore its moves");
  await set(page, "Owlbear", "Health", "");
  await set(page, "Owlbear", "DEX save", "");
  assert.equal((await written(page)).text, text);
});

mainPathTest(
  "a field that is emptied stays, and a fault is at its field in the form's words",
  async (page) => {
    const hex = '{ name = "Hex", uses = 1, inflicts = { name = "weak", turns = 2, attack = -3 } }';
    await plan(page, DUEL.replace('"1d8+2"', `"1d8+2", skills = [${hex}]`));
    await sheet(page, "Ann");
    for (const label of ["Uses", "Leaves them: Turns"]) await set(page, "Hex", label, "");
    assert.doesNotMatch((await written(page)).text, /uses|turns/);
    await set(page, "Hex", "Uses", "2");
    await set(page, "Hex", "Leaves them: Turns", "3");
    assert.match((await written(page)).text, /turns = 3 \}, uses = 2/);

    const faultOf = async (label) =>
      page.locator(`[id="${await (await input(page, "Ann", label)).getAttribute("aria-describedby")}"]`);
    await set(page, "Ann", "To hit", "lots");
    await (await faultOf("To hit")).getByText(/^To hit must be a whole number.*not “lots”/).waitFor();
    await see(page, "No odds yet. Ann: To hit must be");
    assert.doesNotMatch(await page.locator(".headline").innerText(), /\d%/);
    await set(page, "Ann", "Health", "");
    await (await faultOf("Health")).getByText("This is needed.").waitFor();
    await append(page, "= [");
    await see(page, "The form comes back");
  },
);

/** «Before|after». */
const COMMENTED = `# Mine
title = "T" # the title
foes = [
«  # The scout
  "goblin", # goes first
|»  # The boss
  { kind = "rat", # a big one
«    armor = 12, # thick fur
|»    to_hit = 2, # slow
«|  count = 2,
»  }, # goes last
«|  { srd = "bat" },
»]

# The heroes

«# About Ann
[[party]]
name = "Ann"
health = 9
attack = 2
# More about Ann

|»# About Bo
[[party]]
name = "Bo"
health = «9|12» # tough
# With a shield
«|# »armor = 15 # borrowed
attack = 2
# More about Bo
«|
[[party]]
class = "bard"
level = 1
»
# About rats
[monsters.rat]
health = 2
attack = 1
`;

mainPathTest("each comment stays with what it is about", async (page) => {
  const [before, after] = ["$1", "$2"].map((side) => COMMENTED.replace(/«(.*?)\|(.*?)»/gs, side));
  await plan(page, before);
  await click(page, "Find a monster");
  await choose(page, "Bat CR 0");
  await click(page, "No Goblin");
  await page.getByLabel("Goblin: how many").waitFor({ state: "detached" });
  await set(page, "rat", "Armor", "");
  await click(page, "One rat more");
  await click(page, "Add a member");
  await choose(page, "Bard");
  await sheet(page, "Ann");
  await click(page, "Remove Ann");
  await page.locator(".row", { hasText: "Ann" }).waitFor({ state: "detached" });
  await (await input(page, "Bo", "Health")).fill("");
  await set(page, "Bo", "Health", "12");
  await set(page, "Bo", "Armor", "");
  assert.equal((await written(page)).text, after);
});

pageTest("a value goes where the file has it, and changes no other monster", async (page) => {
  const text = (rat, goblin, armour) => `title = "T" # mine
party = [{ name = "A", hp = "9 (2d8)", attack = 2, armour = ${armour} }]
foes = [${rat}, { kind = "Big Rat", name = "Twin" }, ${goblin}]
monsters.big_rat = { name = "Rat", health = 2, attack = 1 }
`;
  await plan(page, text('"big-rat"', '"goblin"', 11));
  assert.equal(await (await input(page, "A", "Health")).inputValue(), "9 (2d8)");
  await see(page, /“Rat” has no To hit, so never misses/);
  await set(page, "Rat", "Health", "5");
  await click(page, "One Goblin more");
  await set(page, "A", "Armor", "15");
  assert.equal(
    (await written(page)).text,
    text('{ kind = "big-rat", health = 5 }', '{ kind = "goblin", count = 2 }', 15),
  );
});

pageTest("the last party that was changed can be brought into another fight", async (page) => {
  await plan(page, DUEL);
  await set(page, "Ann", "Name", "Annika");
  await click(page, "Add a member");
  await choose(page, "Monk");
  await written(page);
  await page.reload();
  await plan(page, DUEL.replace("Ann", "Stranger"));
  await click(page, "Use your last party: Annika, Monk");
  await page.getByLabel("Monk's level").waitFor();
  assert.match(run("rpg-cli", ["check", (await written(page)).path]), /2 members.*2 foes/);
});
