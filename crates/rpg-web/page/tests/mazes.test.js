import assert from "node:assert/strict";
import {
  assertInSight,
  choose,
  click,
  downloaded,
  file,
  mainPathTest,
  onBoard,
  open,
  PAGE,
  PHONE,
  pageTest,
  run,
  see,
  send,
  swipe,
} from "./support.js";

const ARROWS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };
const SMALL = "#####\n#S  #\n### #\n#E  #\n#####\n";

function figure(page, name, value) {
  return page.locator(".standing > div", { hasText: new RegExp(`^${name}${value}$`) }).waitFor();
}

async function mazeTxt(page) {
  await click(page, "Download");
  return downloaded(page, () => choose(page, "maze.txt"));
}

mainPathTest("the built-in maze is won by the arrow keys, across a reload", async (page) => {
  await page.goto(`${PAGE}#/maze`);
  await figure(page, "Moves", 0);
  const { path } = await downloaded(page, () => click(page, "Download"));
  const { route, score } = JSON.parse(run("maze-cli", ["solve", path, "--json"]));
  await click(page, "Hint");
  await see(page, `you can win in ${route.length} moves`);
  for (const [at, letter] of [...route].entries()) {
    await page.keyboard.press(ARROWS[letter]);
    if (at !== 30) continue;
    await figure(page, "Moves", 31);
    const left = await page.locator(".treasure").count();
    await page.reload();
    await figure(page, "Moves", 31);
    assert.equal(await page.locator(".treasure").count(), left);
  }
  await see(page, `${score} points in ${route.length} moves.`);
  await see(page, "Perfect: there is no shorter route.");
  assert.equal(await page.locator(".treasure").count(), 0);
});

pageTest(
  "a published maze is played by swipes, buttons and words",
  async (page) => {
    await page.goto(PAGE);
    await open(page, file("blocks.txt", Buffer.from(`\ufeff${SMALL}`, "utf16le")), "Play");
    await figure(page, "Left", 1);
    const from = await onBoard(page, 2, 2);
    await swipe(page, from, { x: from.x + 50, y: from.y + 6 });
    await figure(page, "Moves", 1);
    await page.getByRole("button", { name: "Go down" }).tap();
    await see(page, "You cannot go down.");
    await page.getByRole("button", { name: "Go right" }).tap();
    await send(page, "down down LL");
    await see(page, "40 points in 6 moves.");
    await page.getByRole("button", { name: "Go left" }).tap();
    assert.equal(await page.getByRole("dialog").count(), 0);
  },
  PHONE,
);

/** A board as rows of blocks: `#` where it is drawn filled. */
function filled(page, columns, rows) {
  return page.locator(".solids").evaluate(
    (path, [columns, rows]) => {
      const block = (column, row) =>
        path.isPointInStroke({ x: 40 * column + 20, y: 40 * row + 20 }) ? "#" : ".";
      return Array.from({ length: rows }, (_, row) =>
        Array.from({ length: columns }, (_, column) => block(column, row)).join(""),
      );
    },
    [columns, rows],
  );
}

pageTest(
  "just the solid cells of a maze of blocks are filled, in its save and its maze.txt too",
  async (page) => {
    const rows = ["##.####", "#.##.S#", "####..E", ".#.#.##"];
    const blocks = file("pocket.txt", rows.join("\n"));
    run("maze-cli", ["play", blocks], ["d", `save ${file("pocket.json")}`]);
    const assertFilled = async (moves) => {
      await figure(page, "Moves", moves);
      assert.deepEqual(
        await filled(page, 7, 4),
        rows.map((line) => line.replace(/[SE]/g, ".")),
      );
    };
    await page.goto(PAGE);
    await open(page, blocks, "Play");
    await assertFilled(0);
    await send(page, "left down");
    await figure(page, "Moves", 2);
    const ours = await downloaded(page, () => click(page, "Save"));
    await open(page, file("pocket.json"));
    await assertFilled(1);
    await open(page, ours.path);
    await assertFilled(2);
    await open(page, file("plain.txt", run("maze-cli", ["convert", blocks])), "Play");
    await assertFilled(0);
  },
);

pageTest("walls that are no outline of blocks fill nothing", async (page) => {
  const box = "80 80 120 80\n120 80 120 120\n120 120 80 120\n80 120 80 80";
  await page.goto(PAGE);
  for (const [points, text] of [
    [100, `4\n${box}\n1\n85 85 red\n`],
    [40, `5\n${box}\n200 40 200 120\n1\n45 5 green\n`],
    [10, "1\n200 0 0 200\n1\n45 5 blue\n"],
  ]) {
    await open(page, file("drawn.txt", text), "Play");
    await see(page, `0 / ${points}`);
    assert.equal(await page.locator(".solids").getAttribute("d"), "");
  }
});

pageTest("Play in the editor goes on with a game in the same maze, unless that is over", async (page) => {
  const playFromEditor = async () => {
    await click(page, "Edit");
    await see(page, "5x5 cells");
    await click(page, "Play");
  };
  await page.goto(PAGE);
  await open(page, file("small.txt", SMALL), "Edit");
  await see(page, "5x5 cells");
  await click(page, "Play");
  // A playtest, and then a game that was opened as blocks, which the editor writes in another form.
  for (const next of [() => open(page, file("small.txt"), "Play"), () => undefined]) {
    await figure(page, "Moves", 0);
    await send(page, "RR");
    await figure(page, "Moves", 2);
    await playFromEditor();
    await figure(page, "Moves", 2);
    await send(page, "DDLL");
    await see(page, "You win!");
    await playFromEditor();
    await figure(page, "Moves", 0);
    await next();
  }
});

pageTest("a generated maze that went through Edit and Play is still asked about", async (page) => {
  await page.goto(`${PAGE}#/maze`);
  await figure(page, "Left", 9);
  await click(page, "New maze");
  await choose(page, "Generate");
  await figure(page, "Left", 8);
  await click(page, "Edit");
  await see(page, "8 treasures");
  await click(page, "Play");
  await figure(page, "Left", 8);
  await click(page, "New maze");
  await choose(page, "The built-in maze");
  await see(page, "your game in a maze of 16x11 cells with 8 treasures, which was generated here.");
  await choose(page, "Replace it");
  await figure(page, "Left", 9);
  await click(page, "Edit");
  await see(page, "your draft of a maze of 16x11 cells with 8 treasures.");
  await see(page, "to make way for a maze of 16x11 cells with 9 treasures.");
});

mainPathTest("the editor draws by mouse and keyboard, and its draft survives a reload", async (page) => {
  await page.goto(`${PAGE}#/editor`);
  await see(page, "0 walls");
  const drag = async (from, to, button = "left") => {
    const [start, end] = [await onBoard(page, ...from), await onBoard(page, ...to)];
    await page.mouse.move(start.x, start.y);
    await page.mouse.down({ button });
    await page.mouse.move(end.x, end.y, { steps: 3 });
    await page.mouse.up({ button });
  };
  await drag([2.1, 0.1], [1.9, 5.1]);
  await drag([2, 1], [2, 2], "right");
  await drag([4.5, 2.95], [4.5, 2.95]);
  await click(page, "Red");
  await drag([5.5, 3.5], [5.5, 3.5]);
  for (const key of ["ArrowRight", "g", "Shift+ArrowDown", "ArrowUp", "s", "b", "Control+z"])
    await page.keyboard.press(key);
  await see(page, "Undone.");
  await page.reload();
  await see(page, "4 walls, 2 treasures worth 140.");
  const walls = "80 0 80 40\n80 80 80 200\n160 120 200 120\n240 160 280 160";
  assert.equal((await mazeTxt(page)).text, `4\n${walls}\n2\n205 125 red\n245 125 green\nstart 260 100\n`);
});

pageTest("a slanting wall is drawn and cut by keyboard, as far as the board's edges", async (page) => {
  await page.goto(`${PAGE}#/editor`);
  await see(page, "0 walls");
  await page.getByRole("application").focus();
  const press = async (keys) => {
    for (const key of keys.split(" "))
      await page.keyboard.press(key.replace(/[UDLR]$/, (letter) => ARROWS[letter]));
  };
  await press("w R D Escape w Enter R w R R D D");
  await see(page, "A wall from the top left of column 2, row 1 to that of column 4, row 3.");
  await press("Enter w R D Delete");
  await press(`w ${"Shift+D ".repeat(12)}${"R ".repeat(16)}Enter`);
  await see(page, "2 walls");
  assert.equal((await mazeTxt(page)).text, "2\n80 40 120 80\n40 440 640 0\n0\n");
});

pageTest(
  "the editor draws by touch, and flags a treasure that is walled in",
  async (page) => {
    await page.goto(`${PAGE}#/editor`);
    await see(page, "0 walls");
    await swipe(page, await onBoard(page, 8, 0), await onBoard(page, 8, 11));
    await page.getByRole("button", { name: "Blue" }).tap();
    const { x, y } = await onBoard(page, 12.5, 4.5);
    await page.touchscreen.tap(x, y);
    await see(page, "1 wall, 1 treasure worth 10. 1 treasure cannot be reached");
    assert.equal(await page.locator(".flag").count(), 1);
  },
  PHONE,
);

pageTest("the editor generates the program's maze, and solves, draws and plays it", async (page) => {
  await page.goto(`${PAGE}#/editor`);
  await click(page, "New maze");
  await page.getByLabel("Seed").fill("9");
  await choose(page, "Generate");
  await see(page, "8 treasures");
  const { path, text } = await mazeTxt(page);
  assert.equal(text, run("maze-cli", ["generate", "--size", "16x11", "--loops", "10", "--seed", "9"]));
  await click(page, "Solve");
  await see(page, `${JSON.parse(run("maze-cli", ["solve", path, "--json"])).moves} moves for`);

  await click(page, "Download");
  const picture = await downloaded(page, () => choose(page, "Picture"));
  assert.equal(picture.text, run("maze-cli", ["convert", path, "--to", "svg", "--route"]));
  const lines = async () => (await page.locator(".trail").getAttribute("d")).split("M").length - 1;
  assert.equal(
    await lines(),
    3 * JSON.parse(run("maze-cli", ["solve", path, "--json"])).moves,
    "an arrow a move",
  );
  await click(page, "Solve");
  assert.equal(await lines(), 0);
  await click(page, "New maze");
  assert.equal(await page.getByLabel("Seed").inputValue(), "9");
  await choose(page, "Cancel");
  await click(page, "Play");
  await figure(page, "Left", 8);
});

pageTest("a large maze draws only what is near", async (page) => {
  const large = file("large.txt", run("maze-cli", ["generate", "--size", "400x400", "--seed", "1"]));
  await page.goto(PAGE);
  await open(page, large, "Play");
  await figure(page, "Left", 8);
  const drawn = (await page.locator(".walls").getAttribute("d")).split("M").length;
  assert.ok(drawn > 100 && drawn < 8000, `${drawn} walls`);
});

pageTest("a generated maze is work too, and is not replaced unasked until it is downloaded", async (page) => {
  for (const [route, shown, other, fresh, save] of [
    ["editor", "8 treasures", "An empty board", "0 walls", () => mazeTxt(page)],
    ["maze", /^8$/, "The built-in maze", /^9$/, () => downloaded(page, () => click(page, "Download"))],
  ]) {
    await page.goto(`${PAGE}#/${route}`);
    await see(page, fresh);
    await click(page, "New maze");
    await choose(page, "Generate");
    await see(page, shown);
    await click(page, "New maze");
    await choose(page, other);
    await choose(page, "Keep it");
    await page.reload();
    await see(page, shown);
    await save();
    await click(page, "New maze");
    await choose(page, other);
    await see(page, fresh);
  }
});

pageTest("an empty board has the size asked for, and a refused resize is told in cells", async (page) => {
  const sized = async (action, columns, choice) => {
    await click(page, action);
    await page.getByLabel("Columns").fill(columns);
    await choose(page, choice);
  };
  await page.goto(`${PAGE}#/editor`);
  await see(page, "0 walls");
  await sized("New maze", "5", "An empty board");
  await see(page, "5x11 cells");
  const board = page.getByRole("application");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "r"]) await board.press(key);
  await sized("Resize", "2", "Resize");
  await see(page, "The treasure in column 3, row 2 would be off a board of 2x11 cells.");
  await board.press("s");
  await page.locator(".notice").waitFor({ state: "detached" });
  await sized("Resize", "2", "Resize");
  await see(page, "The start in column 3, row 2 would be off");
});

for (const [size, device] of [
  ["desktop", {}],
  ["phone", PHONE],
]) {
  pageTest(
    `on a ${size}, a large maze follows the player, zooms, scrolls and is printed whole`,
    async (page) => {
      const path = file("wide.txt", run("maze-cli", ["generate", "--size", "120x90", "--seed", "1"]));
      const { route } = JSON.parse(run("maze-cli", ["solve", path, "--json"]));
      await page.goto(PAGE);
      await open(page, path, "Play");
      await figure(page, "Moves", 0);
      await send(page, route.slice(0, 900));
      await page.getByRole("application").focus();
      for (const letter of route.slice(900, 960)) await page.keyboard.press(ARROWS[letter]);
      await figure(page, "Moves", 960);
      await page.evaluate(() => scrollTo(0, 0));
      await assertInSight(page.locator(".player"));

      const board = (what) => page.locator(".board").evaluate((element, what) => element[what], what);
      const width = await board("scrollWidth");
      await click(page, "Zoom in");
      assert.ok((await board("scrollWidth")) > 1.3 * width);
      if (device.hasTouch) {
        const left = await board("scrollLeft");
        await click(page, "Scroll by finger");
        await swipe(page, { x: 300, y: 250 }, { x: 100, y: 250 });
        await page.waitForFunction((left) => document.querySelector(".board").scrollLeft > left, left);
        await figure(page, "Moves", 960);
      }

      await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
      await page.emulateMedia({ media: "print" });
      const walls = (await page.locator(".walls").getAttribute("d")).split("M").length - 1;
      assert.equal(walls, JSON.parse(run("maze-cli", ["check", path, "--json"])).walls);
      assert.deepEqual(
        [await board("scrollWidth"), await page.locator(".pad").isVisible()],
        [await board("clientWidth"), false],
      );
    },
    { ...device, reducedMotion: "reduce" },
  );
}

pageTest(
  "a shallow slant is drawn as one, and a tap erases one cell of any wall",
  async (page) => {
    await page.goto(`${PAGE}#/editor`);
    await see(page, "0 walls");
    for (const [from, to] of [
      [
        [1, 1],
        [9, 2],
      ],
      [
        [1, 6],
        [9, 6.4],
      ],
    ])
      await swipe(page, await onBoard(page, ...from), await onBoard(page, ...to));
    await see(page, "2 walls");
    await click(page, "Erase");
    for (const place of [
      [4.5, 1.45],
      [4.7, 6.4],
    ])
      await page.touchscreen.tap(...Object.values(await onBoard(page, ...place)));
    await see(page, "4 walls");
    assert.equal(
      (await mazeTxt(page)).text,
      "4\n40 40 160 55\n200 60 360 80\n40 240 160 240\n200 240 360 240\n0\n",
    );
  },
  PHONE,
);

pageTest("a maze that cannot be won says so in play and when it is shared", async (page) => {
  await page.goto(PAGE);
  await open(page, file("shut.txt", "#####\n#S#E#\n#####\n"), "Play");
  await page.locator(".stage").getByText("this maze cannot be won").waitFor();
  for (const leave of [() => click(page, "Edit"), () => undefined]) {
    await see(page, "1 treasure cannot be reached");
    await click(page, "Share");
    await page.getByRole("dialog").getByText("this maze cannot be won").waitFor();
    await choose(page, "Close");
    await leave();
  }
});

pageTest("a maze game's save goes both ways between the page and the program", async (page) => {
  run("maze-cli", ["play", file("small.txt", SMALL)], ["rr", `save ${file("theirs.json")}`]);
  await page.goto(PAGE);
  await open(page, file("theirs.json"));
  await figure(page, "Moves", 2);
  await send(page, "down");
  await figure(page, "Moves", 3);
  const { path } = await downloaded(page, () => click(page, "Save"));
  const { won, moves } = JSON.parse(run("maze-cli", ["resume", path, "--moves", "DLL", "--json"]));
  assert.deepEqual([won, moves], [true, 6]);
});
