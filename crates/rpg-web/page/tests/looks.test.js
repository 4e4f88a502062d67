// Every part of the page, at three sizes and in both themes. With SCREENSHOTS=folder, it leaves pictures of them.

import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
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
  SMALL_PHONE,
  say,
  see,
  told,
} from "./support.js";

const STORY = fileURLToPath(new URL("../src/workshop/starter-story.toml", import.meta.url));
const CHAPEL = `title = "Chapel"\nfoes = [{ srd = "zombie", count = 6, initiative = -20 }]
party = [{ name = "Mira", class = "cleric", level = 5 }]`;

for (const [size, device] of [
  ["desktop", {}],
  ["phone", PHONE],
  ["small phone", SMALL_PHONE],
]) {
  pageTest(
    `on a ${size}, everything fits and passes an accessibility scan`,
    async (page) => {
      const examine = async (name) => {
        await page.evaluate(axe.source);
        await page.evaluate(() => scrollTo(0, 0));
        if (name !== "home" && name !== "fault" && !(await page.getByRole("dialog").isVisible()))
          await assertInSight(page.locator("nav [aria-current]"));
        for (const colorScheme of ["light", "dark"]) {
          await page.emulateMedia({ colorScheme });
          const path = join(
            process.env.SCREENSHOTS ?? "",
            `${page.viewportSize().width}-${colorScheme}-${name}.png`,
          );
          if (process.env.SCREENSHOTS) await page.screenshot({ path, fullPage: true });
          const { violations } = await page.evaluate(() => axe.run());
          const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
          assert.deepEqual(found, [], `${name}, ${colorScheme}`);
        }
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          page.viewportSize().width,
          name,
        );
      };
      await page.goto(PAGE);
      await examine("home");

      await newGame(page, "arena", 2);
      await say(page, "attack");
      await page.getByRole("switch").check();
      await told(page, () => click(page, "Hint"));
      await examine("arena");
      while (!(await page.locator(".outcome").isVisible())) await say(page, "run");
      await examine("fallen");

      await newGame(page, "dungeon", 7);
      await examine("dungeon");
      for (let turn = 0; turn < 16; turn++) {
        await told(page, () => click(page, "Hint"));
        await told(page, () => page.locator(".advised").click());
      }
      await examine("battle");
      await click(page, "Share");
      await see(page, "Or a link");
      await examine("share");
      await choose(page, "Close");

      await page.getByRole("switch").uncheck();
      await open(page, STORY, "Play");
      await choose(page, "Replace it");
      await action(page, "Buy a lantern").waitFor();
      await told(page, () => action(page, "Buy a lantern").click());
      await examine("story");
      await told(page, () => action(page, "north").click());
      await told(page, () => action(page, "Hail").click());
      await examine("talk");
      await action(page, "Offer to row").click();
      await see(page, "The End");
      await examine("ending");

      await newGame(page, "encounter", 4);
      for (let turn = 0; turn < 6; turn++) await told(page, () => page.keyboard.press("1"));
      await examine("encounter");
      await page.getByRole("link", { name: "Planner" }).click();
      await see(page, "The party wins");
      await examine("planner");
      await page.getByRole("button", { name: /^Ghoul / }).click();
      await page.getByRole("button", { name: /^Claws / }).click();
      await page.getByText("Saves, resistances and slots").click();
      await page.getByLabel("Armor").fill("thick");
      await see(page, "No odds yet");
      await examine("sheet");
      for (const name of ["Add a member", "Find a monster", "Paste a block"]) {
        await click(page, name);
        await page.getByRole("dialog").waitFor();
        await examine(name.split(" ")[0].toLowerCase());
        await choose(page, "Cancel");
      }

      await page.getByRole("link", { name: "Maze", exact: true }).click();
      await see(page, "Collect every treasure.");
      await click(page, "Hint");
      await see(page, "you can win in");
      await examine("maze");
      await click(page, "Edit");
      await click(page, "Solve");
      await see(page, "proven shortest");
      await examine("editor");

      await page.getByRole("link", { name: "Workshop" }).click();
      await see(page, "are won with best play");
      await click(page, "Tune");
      await see(page, "Write it in the file");
      await examine("workshop");
      await page.getByLabel("The dungeon's file").pressSequentially("oops\n");
      await see(page, "It cannot be played");
      await click(page, "Play");
      await see(page, "Mend the dungeon first");
      await examine("fault");
      await click(page, "Dismiss");

      await open(page, file("tiny.txt", "####\n#SE#\n####\n"), "Play");
      await see(page, "0 / 40");
      await click(page, "Go right");
      await see(page, "Perfect");
      await examine("won");

      await open(page, file("chapel.toml", CHAPEL), "Play");
      await choose(page, "Replace it");
      await see(page, "Mira to move");
      await examine("tabletop");
      await action(page, "skills").click();
      await examine("spells");
      await choose(page, "Cancel");
      await click(page, "Help");
      await examine("help");
    },
    { ...device, reducedMotion: "reduce" },
  );
}

pageTest("the theme can be chosen, and is remembered", async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto(PAGE);
  const light = await background();
  await click(page, "Switch between light and dark");
  await page.reload();
  assert.notEqual(await background(), light);
});
