// What the planner's tests share.

import assert from "node:assert/strict";
import { click, downloaded, file, open, PAGE, run } from "./support.js";

/** Small enough to be solved at once. */
export const DUEL = `title = "Duel"
party = [{ name = "Ann", health = 14, armor = 14, to_hit = 5, attack = "1d8+2" }]
foes = [{ kind = "rat", count = 2 }]

[monsters.rat]
name = "Rat"
health = 5
to_hit = 3
attack = "1d6"
`;

export const BLOCK = `Kiln Hound
Medium construct, unaligned
Armor Class 13
Hit Points 19 (3d8 + 6)
STR DEX CON INT WIS CHA
14 (+2) 14 (+2) 14 (+2) 3 (-4) 12 (+1) 6 (-2)
Challenge 1 (200 XP)
Keen Smell. The hound has advantage on Wisdom (Perception) checks that rely on smell.
Wet Clay. A weapon that strikes the hound sticks fast until someone "bakes" it free.
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage.
`;

export async function plan(page, text) {
  if (page.url() === "about:blank") await page.goto(PAGE);
  await open(page, file("planned.toml", text), "Edit");
  await page.locator(".rows .opener").first().waitFor();
}

/** The fields of a fighter or a move, which is opened if need be. */
export async function sheet(page, name) {
  const opener = page.locator(".opener", { has: page.getByText(name, { exact: true }) }).first();
  if ((await opener.getAttribute("aria-expanded")) === "false") await opener.click();
  return page.getByRole("group", { name, exact: true });
}

export async function input(page, name, label) {
  return (await sheet(page, name)).getByLabel(label, { exact: true }).first();
}

/** Types in a field, and leaves it. */
export async function set(page, name, label, value) {
  await (await input(page, name, label)).fill(value);
  await page.evaluate(() => document.activeElement.blur());
}

export function written(page) {
  return downloaded(page, () => click(page, "Download"));
}

/** Waits for the last word on the present text. */
export async function solved(page) {
  await page
    .locator(".planner:not(.stale) .headline")
    .getByText(/^(Exact|Estimated),/)
    .waitFor();
}

function percent(share) {
  if (share === 0) return "0%";
  if (share < 0.0005) return "<0.1%";
  return share >= 0.9995 && share < 1 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

/** That the page shows what the program says of its download. */
export async function assertOdds(page, ...options) {
  const { path } = await written(page);
  await solved(page);
  const odds = JSON.parse(run("rpg-cli", ["odds", "encounter", path, "--json", ...options]));
  assert.equal((await page.locator(".word").textContent()).toLowerCase(), odds.verdict.toLowerCase());
  // The page and this may round an exact half of a tenth apart.
  const assertNear = async (selector, shares) => {
    const shown = await page.locator(selector).allTextContents();
    const fits = (share, at) => [1 - 1e-12, 1, 1 + 1e-12].some((by) => percent(share * by) === shown[at]);
    assert.ok(shown.length === shares.length && shares.every(fits), `${shown} are not ${shares}`);
  };
  await assertNear(".headline strong", [odds.wipe, odds.death, odds.fall]);
  await assertNear(
    ".odds td:not(:last-child)",
    odds.party.flatMap(({ falls, dies }) => [falls, dies]),
  );
  return odds;
}
