// A party's moves: whose they are, whom they reach, and a turn by the tabletop's rules.

import assert from "node:assert/strict";
import {
  action,
  assertInSight,
  click,
  file,
  holdBack,
  newGame,
  open,
  PAGE,
  PHONES,
  pageTest,
  replies,
  say,
  see,
  told,
} from "./support.js";

async function begin(page, text) {
  const path = file("party.toml", text);
  await page.goto(PAGE);
  await open(page, path, "Play");
  await action(page, "attack").waitFor();
  return path;
}

function entry(page, name) {
  return page.getByRole("dialog").getByRole("button", { name });
}

for (const [size, device] of PHONES) {
  pageTest(
    `at ${size}, only the mover's moves are shown, with all their words`,
    async (page) => {
      await newGame(page, "encounter", 5);
      for (const skills of [
        ["Brace", "Sweep"],
        ["Flurry", "Pepper"],
        ["Salts", "Ether"],
      ]) {
        assert.deepEqual(await page.locator(".actions b").allTextContents(), ["Attack", ...skills]);
        for (const words of await page.locator(".actions :is(b, small)").all()) {
          await assertInSight(words.locator("xpath=ancestor::button"));
          const isCut = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 2;
          assert.equal(await words.evaluate(isCut), false, await words.textContent());
        }
        await told(page, () => action(page, "attack").click());
      }
    },
    device,
  );
}

pageTest(
  "a heal goes first to the fallen, and is not spent on anyone but whoever is chosen",
  async (page) => {
    await begin(
      page,
      `title = "Mend"\nambush = 1\nfoes = [{ kind = "goblin", health = 50, attack = 4, picks = "weakest" }]
[[party]]\nname = "Ann"\nhealth = 90\nstarting_health = 20\nattack = 1\nheals = 1
skills = [{ name = "Raise", heal = 9, ally = true, revive = true }, { name = "Cure", heal = 9, ally = true, uses = 1 }]
[[party]]\nname = "Bo"\nhealth = 3\nattack = 1`,
    );
    assert.equal(await action(page, "raise").getAttribute("data-command"), "use raise on bo");
    assert.equal(await action(page, "cure").getAttribute("data-command"), "use cure on ann");
    await click(page, "Aim at Bo");
    for (const name of ["Cure", "Heal"]) {
      assert.equal(
        await told(page, () => action(page, name).click()),
        `${name} cannot reach Bo. Nothing is spent.`,
      );
      assert.match(await action(page, name).textContent(), /Cannot reach Bo\. 1 left/);
    }
    assert.match(await say(page, "undo"), /nothing to undo/);
    await click(page, "Aim at Bo");
    assert.match(await told(page, () => action(page, "cure").click()), /Ann/);
  },
);

pageTest(
  "a tabletop turn shows what is left of it, and a spell is cast from a higher slot",
  async (page) => {
    const path = await begin(
      page,
      `title = "Chapel"\nfoes = [{ srd = "zombie", count = 2, health = 200, initiative = -20 }]
party = [{ name = "Mira", class = "cleric", level = 5, initiative = 20 }, { name = "Bo", health = 9, starting_health = 1, attack = 1 }]`,
    );
    const seed = (await page.getByText(/^Seed \d/).textContent()).slice(5);
    for (const words of [
      "an action and a bonus action left",
      "Slots: 1st 4/4, 2nd 3/3, 3rd 2/2",
      /^Then: .*2 × Zombie/,
    ])
      await assertInSight(page.locator(".scenery").getByText(words));

    await click(page, "Aim at Zombie 2");
    await action(page, "skills").click();
    const bolt = page.getByRole("dialog").getByRole("listitem").filter({ hasText: "Guiding Bolt" });
    await told(page, () => bolt.getByRole("button", { name: /^Level 3.*6d6/ }).click());
    const { state } = replies(
      ["encounter", path, "--seed", seed],
      ["use guiding bolt at level 3 on zombie 2"],
    ).at(-1);
    assert.deepEqual(
      await page.locator(".foes .health").allTextContents(),
      state.foes.map(({ health }) => `${health}/200`),
    );

    await say(page, "undo");
    await action(page, "bonus").click();
    await told(page, () => entry(page, /^Healing Word/).click());
    await see(page, "an action left, but no more slots this turn");
    await see(page, "1st 3/4");
    await action(page, "skills").click();
    assert.ok(await entry(page, /^Guiding Bolt/).isDisabled());
    await click(page, "Cancel");
    await action(page, "end").click();
    await see(page, "Bo to move");
  },
  PHONES[0][1],
);

pageTest("a rough chance does not wait for the answer, and follows the game", async (page) => {
  await newGame(page, "encounter", 5);
  const answer = await holdBack(page, "chance");
  await page.getByRole("switch").check();
  const rough = page.locator(".chance output", { hasText: /^roughly \d+%$/ });
  await rough.waitFor();
  await answer.begun();

  await open(
    page,
    file(
      "easy.toml",
      'title = "Easy"\nfoes = ["goblin"]\nparty = [{ name = "Ann", health = 999, attack = 99 }]',
    ),
    "Play",
  );
  await rough.filter({ hasText: "99%" }).waitFor();
  await answer.release();
  await told(page, () => action(page, "attack").click());
  await page.locator(".chance output", { hasText: "100" }).waitFor();
});
