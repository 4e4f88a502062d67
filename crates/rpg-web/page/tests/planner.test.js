import assert from "node:assert/strict";
import {
  append,
  assertInSight,
  choose,
  click,
  downloaded,
  example,
  file,
  mainPathTest,
  open,
  PAGE,
  pageTest,
  run,
  SMALL_PHONE,
  see,
} from "./support.js";

function input(page, fighter, label) {
  return page.getByRole("group", { name: fighter, exact: true }).getByLabel(label, { exact: true });
}

function written(page) {
  return downloaded(page, () => click(page, "Download"));
}

/** Waits until the page shows what the program says of its file. */
async function assertOdds(page, ...options) {
  await page.locator(".planner:not(.stale)").waitFor();
  const odds = JSON.parse(
    run("rpg-cli", ["odds", "encounter", (await written(page)).path, "--json", ...options]),
  );
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  await see(page, "The chances are exact");
  assert.equal(
    await page.locator(".headline").textContent(),
    `${percent(odds.win)} a win ${percent(odds.flawless)} nobody down`,
  );
  assert.deepEqual(
    await page.locator(".risks b").allTextContents(),
    odds.party.map(({ falls }) => percent(falls)),
  );
  return odds;
}

mainPathTest(
  "the odds follow the form and the slider, and stay in sight on a phone",
  async (page) => {
    await page.goto(`${PAGE}#/planner`);
    await input(page, "Wolf", "Count").fill("2");
    await input(page, "Wolf", "Damage").fill("");
    await input(page, "Wolf", "Damage").pressSequentially("2d6+1");
    await input(page, "Wolf", "To hit").fill("+6");
    await see(page, 'attack = "2d6+1"');
    await page.getByLabel("Goes for").selectOption("The first");
    await assertInSight(page.locator(".headline strong"));
    await see(page, 'picks = "first"');
    const best = await assertOdds(page);
    await page.getByRole("slider").fill("30");
    assert.ok((await assertOdds(page, "--mistakes", "0.3")).win < best.win);
    assert.match((await written(page)).text, /^# The form and this text follow each other/);
  },
  SMALL_PHONE,
);

pageTest(
  "members, monsters and every offered move can be added, and removed without a trace",
  async (page) => {
    await page.goto(`${PAGE}#/planner`);
    await input(page, "Mira", "Health").waitFor();
    const before = (await written(page)).text;
    for (const [add, name] of [
      ["Add a member", "Hero"],
      ["Add a monster", "Monster"],
    ]) {
      await click(page, add);
      const card = page.locator(".stats", { has: page.getByRole("group", { name, exact: true }) });
      for (let at = 0; at < 6; at++) {
        await card.getByRole("button", { name: "Add a move" }).click();
        await page.getByRole("dialog").getByRole("button").nth(at).click();
        await card.locator(".move").nth(at).waitFor();
      }
    }
    assert.match(run("rpg-cli", ["check", (await written(page)).path]), /3 members.*4 foes.*ok/);
    for (const name of ["Hero", "Monster"]) {
      await click(page, `Remove ${name}`);
      await page.getByRole("group", { name, exact: true }).waitFor({ state: "detached" });
    }
    assert.equal((await written(page)).text, before);
    await click(page, "Undo");
    await input(page, "Monster", "Health").waitFor();
  },
);

mainPathTest(
  "a fault shows at its field and takes the odds away, and the text draws the form",
  async (page) => {
    await page.goto(`${PAGE}#/planner`);
    await see(page, "a win");
    await input(page, "Mira", "Damage").fill("2d");
    await page.getByRole("group", { name: "Mira" }).getByText(/2d/).waitFor();
    assert.equal(await input(page, "Mira", "Damage").getAttribute("aria-invalid"), "true");
    await see(page, "No odds until this is mended");
    assert.doesNotMatch(await page.locator(".results").innerText(), /\d%/);
    await input(page, "Mira", "Damage").fill("2d4");
    await append(page, "\n[[party]]\nname = 'Typed'\nhealth = 3\nattack = 1\nac = 12\n");
    assert.equal(await input(page, "Typed", "Armour").inputValue(), "12");
    await append(page, "= [");
    await see(page, "The form comes back");
  },
);

pageTest("a value goes where the file has it, and changes no other monster", async (page) => {
  const text = (rat, goblin, armour) => `title = "T" # mine
party = [{ name = "A", health = 9, attack = 2, armour = ${armour} }]
foes = [${rat}, { kind = "Big Rat", name = "Twin" }, ${goblin}]
monsters.big_rat = { name = "Rat", health = 2, attack = 1 }
`;
  await page.goto(PAGE);
  await open(page, file("mixed.toml", text('"big-rat"', '"goblin"', 11)), "Edit");
  await input(page, "Rat", "Health").fill("5");
  await input(page, "Goblin", "Count").fill("2");
  await input(page, "A", "Armour").fill("15");
  await see(page, "armour = 15");
  assert.equal(
    (await written(page)).text,
    text('{ kind = "big-rat", health = 5 }', '{ kind = "goblin", count = 2 }', 15),
  );
});

mainPathTest(
  "figures as printed fill the form, and what could mean two things gets a warning",
  async (page) => {
    const text = `title = "T"
party = [{ name = "A", hp = 9, attack = "1d8+3", ac = "15 (hide armor)" }]
foes = ["rat"]
monsters.rat = { name = "Rat", hp = "7 (2d6)", attack = 5, dodge = 13% }
`;
    await page.goto(PAGE);
    await open(page, file("printed.toml", text), "Edit");
    assert.equal(await input(page, "Rat", "Health").inputValue(), "7 (2d6)");
    await see(page, /warning: .Rat. has no .to_hit/);
    await input(page, "Rat", "To hit").fill("sure");
    await page.getByText(/warning: /).waitFor({ state: "detached" });
    await input(page, "Rat", "Health").fill("5");
    await see(page, 'hp = 5, attack = 5, dodge = "13%", to_hit = "sure"');
    await assertOdds(page);
  },
);

mainPathTest("an encounter is tuned as by the program, shared and played", async (page) => {
  await page.goto(`${PAGE}#/planner`);
  await input(page, "Wolf", "Count").fill("1");
  await see(page, "count = 1");
  await assertOdds(page);
  const { health } = JSON.parse(
    run("rpg-cli", ["tune", (await written(page)).path, "--monster", "Wolf", "--win", "0.8", "--json"]),
  );
  await click(page, "Tune");
  await click(page, "Write it in the file");
  await page.waitForFunction(
    (wanted) => [...document.querySelectorAll(".foes input")].some(({ value }) => value === wanted),
    String(health),
  );
  await click(page, "Share");
  const address = await page.getByLabel("Or a link").inputValue();
  await choose(page, "Close");
  await click(page, "Play");
  await see(page, `${health}/${health}`);
  await page.goto(PAGE + address);
  await see(page, "Aldric to move");
});

pageTest("a large encounter gets a first look, and then an estimate that says so", async (page) => {
  await page.goto(PAGE);
  await open(page, example("encounters/owlbears.toml"), "Edit");
  await see(page, /^about [\d.]+%/);
  await see(page, "These are of careful play");
  assert.match(
    await page.locator(".headline").textContent(),
    /^about [\d.]+% a win about [\d.]+% nobody down$/,
  );
});

mainPathTest("a condition's keys are fields of its move", async (page) => {
  await page.goto(`${PAGE}#/planner`);
  await input(page, "Mira", "Health").waitFor();
  const hex = '{ name = "Hex", uses = 1, inflicts = { name = "weak", turns = 2, attack = -3 } }';
  await append(page, `\n[[party]]\nname = 'Witch'\nhealth = 3\nattack = 1\nskills = [${hex}]\n`);
  assert.equal(await page.getByLabel("inflicts: attack").inputValue(), "-3");
  await page.getByLabel("inflicts: turns").fill("3");
  await see(page, "turns = 3, attack = -3");
});
