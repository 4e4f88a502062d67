// Drives the built page in Chromium, from a file:// address, beside the programs that `cargo test` builds.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../dist/index.html", import.meta.url).href;
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };
export const SIDEWAYS = { ...PHONE, viewport: { width: 568, height: 320 } };
export const PHONES = [
  [320, 480],
  [320, 568],
  [390, 720],
].map(([width, height]) => [`${width} × ${height}`, { ...PHONE, viewport: { width, height } }]);
export const TIMEOUT = Number(process.env.TIMEOUT ?? 90_000);
const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
const BINARIES = process.env.BINARIES ?? join(ROOT, "target/debug");

export function onPath(program) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
const scratch = mkdtempSync(join(tmpdir(), "rpg-web-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * No test can reach the system's dialog. This one cancels if `window.isCancelling`, and else makes a download.
 * Like the real one it opens only soon after a click. It leaves the name that it was given in the body's `data-picked`.
 */
function standInForSaveDialog() {
  window.showSaveFilePicker = async ({ suggestedName }) => {
    if (!navigator.userActivation.isActive)
      throw new DOMException("Must be handling a user gesture", "SecurityError");
    document.body.dataset.picked = suggestedName;
    if (window.isCancelling) throw new DOMException("", "AbortError");
    const parts = [];
    const close = () =>
      Object.assign(document.createElement("a"), {
        href: URL.createObjectURL(new Blob(parts)),
        download: suggestedName,
      }).click();
    const write = (part) => void parts.push(part);
    return { name: suggestedName, createWritable: async () => ({ write, close }) };
  };
}

/** A test that a release must pass, and that a run of only the main paths leaves out. */
export function pageTest(name, body, options = {}) {
  if (process.env.ONLY_MAIN_PATHS) test.skip(name);
  else mainPathTest(name, body, options);
}

/** A test with a browser profile of its own. Any error on the page, or any request, fails it. */
export function mainPathTest(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });
    context.setDefaultTimeout(TIMEOUT);
    await context.addInitScript(standInForSaveDialog);
    const fault = new Promise((_, reject) => {
      context.on("weberror", (error) => reject(error.error()));
      context.on("console", (message) => message.type() === "error" && reject(new Error(message.text())));
      context.on(
        "request",
        (request) => /^(file|blob|data):/.test(request.url()) || reject(new Error(request.url())),
      );
    });
    try {
      await Promise.race([fault, body(await context.newPage())]);
    } finally {
      await context.close();
    }
  });
}

export function run(program, args, lines = []) {
  return execFileSync(join(BINARIES, program), args, {
    input: lines.join("\n"),
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 26,
  });
}

export function replies(args, lines) {
  return run("rpg-cli", [...args, "--json"], lines)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function file(name, content) {
  const path = join(scratch, name);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

export function example(path) {
  return join(ROOT, "examples", path);
}

export function click(page, name) {
  return page.getByRole("button", { name, exact: true }).last().click();
}

export function see(page, text) {
  return page.getByText(text).first().waitFor();
}

export async function open(page, path, choice) {
  await click(page, "Open");
  await page.getByLabel("A dungeon, an encounter, a maze").setInputFiles(path);
  if (choice) await choose(page, choice);
}

export function choose(page, name) {
  return page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

/** The file that an action downloads. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const path = file(download.suggestedFilename());
  await download.saveAs(path);
  return { path, name: download.suggestedFilename(), text: readFileSync(path, "utf8") };
}

/** Does something in an arena or a dungeon, and returns what the log then tells. */
export async function told(page, action) {
  const before = await page.locator(".story .entry").last().elementHandle();
  await action();
  await page.waitForFunction((entry) => entry.nextSibling, before);
  return page.evaluate(
    (entry) =>
      [...entry.nextSibling.querySelectorAll(":not(.typed)")].map((span) => span.textContent).join(""),
    before,
  );
}

export async function send(page, line) {
  await page.getByLabel("Command").fill(line);
  await page.keyboard.press("Enter");
}

export function say(page, line) {
  return told(page, () => send(page, line));
}

export async function newGame(page, game, seed, dungeon) {
  await page.goto(`${PAGE}#/${game}`);
  await see(page, /^Seed \d/);
  await click(page, "New game");
  if (dungeon) await page.getByRole("dialog").getByRole("combobox").selectOption(dungeon);
  await page.getByLabel("Seed").fill(String(seed));
  await choose(page, "Begin");
  await see(page, new RegExp(`^Seed ${seed}$`));
}

/** The middle of a place on a maze's board, in the window. Cells are counted from 0, and 0.5 is the middle of one. */
export async function onBoard(page, column, row) {
  const floor = await page.locator(".floor").evaluate((rect) => {
    const { a, e, f } = rect.getScreenCTM();
    return { scale: 40 * a, x: e, y: f };
  });
  return { x: floor.x + column * floor.scale, y: floor.y + row * floor.scale };
}

/** A real finger, which Playwright cannot drag. */
export async function swipe(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  for (const share of [0.25, 0.5, 0.75, 1]) {
    await touch("touchMove", { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
  }
  await touch("touchEnd");
}

/** Makes one of the engine's calls slow: it is held back from now until `release`. `begun` waits for it to be made. */
export async function holdBack(page, call) {
  await page.evaluate((call) => {
    const post = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (...args) {
      if (args[0].path?.[0] === call) held.push(() => post.apply(this, args));
      else post.apply(this, args);
    };
    window.heldBack = { held, release: () => Object.assign(Worker.prototype, { postMessage: post }) };
  }, call);
  return {
    begun: () => page.waitForFunction(() => window.heldBack.held.length > 0),
    hasBegun: () => page.evaluate(() => window.heldBack.held.length > 0),
    release: () =>
      page.evaluate(() => {
        window.heldBack.release();
        for (const post of window.heldBack.held) post();
      }),
  };
}

export function link(kind, text) {
  return `${PAGE}#${kind}=${gzipSync(text).toString("base64url")}`;
}

export function action(page, name) {
  return page.locator(".actions").getByRole("button", { name: new RegExp(`^${name}`, "i") });
}

/** That all of something is in the window, and that nothing clips or covers it. */
export async function assertInSight(locator) {
  await locator.first().waitFor();
  const seen = await locator.first().evaluate((element) => {
    if (!element.isConnected) return "replaced";
    const [{ left, top, right, bottom }] = element.getClientRects();
    const corners = [
      [left + 5, top + 4],
      [right - 5, bottom - 4],
    ];
    const isIt = (hit) => hit && (element.contains(hit) || hit.closest(".fighter")?.contains(element));
    return corners.every(([x, y]) => isIt(document.elementFromPoint(x, y)));
  });
  // A new figure can replace it between being found and being measured.
  if (seen === "replaced") await assertInSight(locator);
  else assert.ok(seen, `${locator} is out of sight`);
}

/** Presses some buttons in turn. Each must be where it was, once the page has been drawn again. */
export async function assertSteady(page, names) {
  for (const name of names) {
    const button = page.getByRole("button", { name, exact: true });
    const place = () =>
      button.evaluate(async (element) => {
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        const { x, y } = element.getBoundingClientRect();
        return [Math.round(x), Math.round(y)];
      });
    await button.scrollIntoViewIfNeeded();
    const before = await place();
    await button.dispatchEvent("click");
    assert.deepEqual(await place(), before, name);
  }
}

/** Types at the end of the workshop's or the planner's file. */
export async function append(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

/** Clicks whatever the hint advises until the game ends, and returns the commands. */
export async function followHints(page) {
  const commands = [];
  while (!(await page.locator(".outcome").isVisible())) {
    await told(page, () => click(page, "Hint"));
    await told(page, async () => {
      const isMenu = (await page.locator(".advised").getAttribute("data-command")) === "";
      if (isMenu) await page.locator(".advised").click();
      commands.push(await page.locator(".advised").last().getAttribute("data-command"));
      await page.locator(".advised").last().click();
    });
  }
  return commands;
}

/** Too large to solve, and quick to find so. */
export const VAST = `title = "Vast"\nstart = "a"\ngoal = "z"\nhero = { health = 1000000, attack = "1-999999" }
rooms.a.exits.north = "z"\nrooms.z.monsters = [{ kind = "troll", health = 1000000, attack = "1-999999" }]`;

export const TWO_ROOMS = `title = "Two Rooms"
start = "a"
goal = "z"
[hero]
health = 20
attack = "1d6"
heals = 0
[rooms.a]
items = ["Coin", "Rope"]
exits.north = "z"
[rooms.z]
monsters = [{ kind = "dragon", name = "Wyrm", health = 12, attack = "1d10" }]
`;
