// A maze's board on a phone and on paper.

import assert from "node:assert/strict";
import { assertSteady, click, file, onBoard, open, PAGE, PHONES, pageTest, run, see } from "./support.js";

/** A save from far into a large maze. */
function farSave(name) {
  const path = file(`${name}.txt`, run("maze-cli", ["generate", "--size", "120x90", "--seed", "1"]));
  const { route } = JSON.parse(run("maze-cli", ["solve", path, "--json"]));
  run("maze-cli", ["play", path], [route.slice(0, 2000), `save ${file(`${name}.json`)}`]);
  return file(`${name}.json`);
}

/** The board follows a change of size a frame later. */
async function assertPlayerInSight(page) {
  const isInside = await page.evaluate(async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const [player, board] = [".player", ".board"].map((part) =>
      document.querySelector(part).getBoundingClientRect(),
    );
    const isAcross = player.left >= board.left && player.right <= board.right;
    return isAcross && player.top >= board.top && player.bottom <= board.bottom;
  });
  assert.ok(isInside);
}

for (const [size, device] of PHONES) {
  const { width, height } = device.viewport;

  pageTest(
    `at ${size}, the player of a large maze is in sight from a save, through zooming and turning`,
    async (page) => {
      await page.goto(PAGE);
      await open(page, farSave(`far-${height}`));
      await see(page, /^2000$/);
      await assertPlayerInSight(page);
      for (const name of ["Zoom in", "Zoom in", "Zoom in", "Zoom in", "Zoom out"]) {
        await click(page, name);
        await assertPlayerInSight(page);
      }
      for (const viewport of [{ width: height, height: width }, device.viewport]) {
        await page.setViewportSize(viewport);
        await assertPlayerInSight(page);
      }
      await page.getByRole("link", { name: "Sword & Maze" }).click();
      await page.getByRole("heading", { name: "Four games" }).waitFor();
      await page.goBack();
      await see(page, /^2000$/);
      await assertPlayerInSight(page);
    },
    { ...device, reducedMotion: "reduce" },
  );

  pageTest(
    `at ${size}, neither a maze's zoom buttons nor its board move under a finger`,
    async (page) => {
      for (const [route, shown] of [
        ["maze", "Collect every treasure."],
        ["editor", "0 walls"],
      ]) {
        await page.goto(`${PAGE}#/${route}`);
        await see(page, shown);
        const outAndIn = [...Array(4).fill("Zoom out"), ...Array(6).fill("Zoom in"), "Zoom out", "Zoom out"];
        await assertSteady(page, outAndIn);
        await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
        await assertSteady(page, outAndIn);
      }

      await page.getByRole("application").press("ArrowLeft");
      const before = await onBoard(page, 0, 0);
      for (const key of ["ArrowRight", "r", "Shift+ArrowLeft", "Shift+ArrowRight", "Shift+ArrowDown"])
        await page.getByRole("application").press(key);
      await see(page, "cannot be reached");
      assert.equal((await onBoard(page, 0, 0)).y, before.y);
    },
    device,
  );
}

for (const [whose, options] of [
  ["the system's", { colorScheme: "dark" }],
  ["the user's", {}],
]) {
  pageTest(
    `in ${whose} dark theme, a maze and the rest of the page are printed dark on light`,
    async (page) => {
      const lightness = (selector, property) =>
        page.locator(selector).evaluate((element, property) => {
          const [red, green, blue] = getComputedStyle(element)
            [property].match(/[\d.]+/g)
            .map(Number);
          return (red + green + blue) / 3 > 128 ? "light" : "dark";
        }, property);
      const colours = () =>
        Promise.all([lightness(".floor", "fill"), lightness(".walls", "stroke"), lightness("body", "color")]);
      await page.goto(`${PAGE}#/editor`);
      await see(page, "0 walls");
      if (!options.colorScheme) await click(page, "Switch between light and dark");
      assert.deepEqual(await colours(), ["dark", "light", "light"]);
      await page.emulateMedia({ media: "print" });
      assert.deepEqual(await colours(), ["light", "dark", "dark"]);
      await page.goto(`${PAGE}#/`);
      await page.getByRole("heading", { name: "Four games" }).waitFor();
      assert.equal(await lightness("h1", "color"), "dark");
    },
    options,
  );
}
