// Questions come before slow work, and what cannot be opened when it arrives is kept.

import assert from "node:assert/strict";
import axe from "axe-core";
import {
  append,
  assertInSight,
  choose,
  click,
  file,
  holdBack,
  link,
  newGame,
  open,
  PAGE,
  PHONES,
  pageTest,
  say,
  see,
  TWO_ROOMS,
} from "./support.js";

async function orderDungeon(page, button) {
  await click(page, button);
  await page.getByRole("dialog").getByRole("combobox").selectOption("A new one, made for you now");
  await page.getByLabel("Rooms").fill("4");
  await page.getByLabel("Seed").fill("5");
  await choose(page, "Begin");
}

async function orderMaze(page) {
  await click(page, "New maze");
  await choose(page, "Generate");
}

function goHome(page) {
  return page.getByRole("link", { name: "Sword & Maze" }).click();
}

const MAKERS = {
  dungeon: {
    ready: /^Seed \d/,
    work: (page) => say(page, "north"),
    order: (page) => orderDungeon(page, "New game"),
    made: /^Seed 5$/,
  },
  workshop: {
    ready: "2 monsters",
    work: (page) => append(page, "# mine"),
    order: (page) => orderDungeon(page, "New"),
    made: /--seed 5/,
  },
  maze: {
    ready: "0 / 360",
    work: async (page) => {
      for (const way of ["right", "down"]) await click(page, `Go ${way}`);
      await page.locator(".standing", { hasText: /Moves[1-9]/ }).waitFor();
    },
    order: orderMaze,
    made: /^8$/,
  },
  editor: {
    ready: "0 walls",
    work: async (page) => {
      await page.getByRole("application").press("r");
      await see(page, "worth 100");
    },
    order: orderMaze,
    made: "8 treasures",
  },
};

for (const [route, { ready, work, order, made }] of Object.entries(MAKERS)) {
  const arrive = async (page) => {
    await page.goto(`${PAGE}#/${route}`);
    await see(page, ready);
    return holdBack(page, order === orderMaze ? "generateMaze" : "generateDungeon");
  };
  const take = /workshop|editor/.test(route) ? "Edit it" : "Play it";

  pageTest(`the ${route} asks before it generates, and not after`, async (page) => {
    const slow = await arrive(page);
    await work(page);
    await order(page);
    await choose(page, "Keep it");
    assert.equal(await slow.hasBegun(), false);
    await order(page);
    await choose(page, "Replace it");
    await slow.begun();
    await slow.release();
    await see(page, made);
  });

  pageTest(`what the ${route} generates waits, if the user has gone on working`, async (page) => {
    const slow = await arrive(page);
    await order(page);
    await slow.begun();
    await work(page);
    await slow.release();
    await see(page, "waits on the home screen");
    assert.equal(await page.locator("dialog").count(), 0);
    await click(page, take);
    await choose(page, "Replace it");
    await see(page, made);
    await page.locator(".arrival").waitFor({ state: "detached" });
  });
}

pageTest("a dungeon that is ready while a dialog is open is kept, through a reload too", async (page) => {
  await newGame(page, "dungeon", 1);
  await say(page, "north");
  const slow = await holdBack(page, "generateDungeon");
  await orderDungeon(page, "New game");
  await choose(page, "Replace it");
  await slow.begun();
  await click(page, "Open");
  await slow.release();
  await see(page, "waits on the home screen");
  await choose(page, "Cancel");
  await page.reload();
  await see(page, /^Seed 1$/);
  await goHome(page);
  await see(page, "was generated here.");
  await click(page, "Play");
  await choose(page, "Replace it");
  await see(page, /^Seed 5$/);
  await goHome(page);
  await page.getByText("Waiting for you").waitFor({ state: "hidden" });
});

pageTest("leave to replace a game ends when generating is cancelled", async (page) => {
  await newGame(page, "dungeon", 1);
  await say(page, "north");
  await holdBack(page, "generateDungeon");
  await orderDungeon(page, "New game");
  await choose(page, "Replace it");
  await page.locator(".work", { hasText: "Making a dungeon" }).getByRole("button").click();
  await open(page, file("two.toml", TWO_ROOMS), "Play");
  await see(page, "Replace your game?");
});

for (const [size, device] of PHONES) {
  pageTest(
    `at ${size}, the question names both games, and keeping one keeps the link too`,
    async (page) => {
      const assertAccessible = async () => {
        await page.evaluate(axe.source);
        assert.deepEqual((await page.evaluate(() => axe.run())).violations, []);
      };
      await page.goto(link("dungeon", TWO_ROOMS));
      await see(page, "Lying here");
      await page.goto(link("dungeon", TWO_ROOMS.replace("Two Rooms", "The Other")));
      await see(page, "Replace your game?");
      await page.reload();
      await assertInSight(
        page.getByText("Only this browser has your game in “Two Rooms”, which came in a link."),
      );
      await assertInSight(page.getByText("to make way for another game in “The Other”."));
      await choose(page, "Keep it");
      await assertInSight(page.getByRole("button", { name: "Play it" }));
      await assertAccessible();
      await click(page, "Later");
      await page.reload();
      await see(page, "“The Other” came in a link.");
      await assertAccessible();
      await click(page, "Edit");
      await see(page, "2 rooms");
      await see(page, "Only this browser has this draft");
      await page.goto(`${PAGE}#/dungeon`);
      await page.getByRole("heading", { name: "Two Rooms" }).waitFor();
    },
    { ...device, reducedMotion: "reduce" },
  );
}

pageTest("a link with a fault is kept too, until it is discarded", async (page) => {
  await page.goto(link("dungeon", `${TWO_ROOMS}oops = 1`));
  await choose(page, "Cancel");
  await see(page, "“Two Rooms” came in a link.");
  await click(page, "Discard");
  await choose(page, "Keep it");
  await click(page, "Discard");
  await choose(page, "Discard it");
  await page.getByText("Waiting for you").waitFor({ state: "hidden" });
});

pageTest("a file that is slow to read covers the game until its question comes", async (page) => {
  await newGame(page, "dungeon", 1);
  const slow = await holdBack(page, "openFile");
  await open(page, file("two.toml", TWO_ROOMS));
  await page.getByRole("dialog", { name: "Opening two.toml" }).waitFor();
  await slow.release();
  await choose(page, "Play");
  await page.getByRole("heading", { name: "Two Rooms" }).waitFor();
});
