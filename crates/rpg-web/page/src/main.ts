// The frame of the page, and turning from one part of it to another.

import "./styles/base.css";
import "./styles/controls.css";
import "./styles/home.css";
import "./styles/adventure.css";
import "./styles/fighters.css";
import "./styles/map.css";
import "./styles/story.css";
import "./styles/maze.css";
import "./styles/desk.css";
import "./styles/planner.css";

import type { Resumed } from "#rust";
import { AdventurePage } from "./adventure/page";
import type { App, Page, Route } from "./app";
import { engine } from "./engine/remote";
import { HomePage } from "./home";
import { EditorPage } from "./maze/editor";
import { MazePage } from "./maze/play";
import { askToOpen, openFile, openLink, openPacked } from "./open";
import { PlannerPage } from "./planner/page";
import { isPacked, kindOf } from "./share/link";
import { builtIn } from "./share/page";
import { themeButton } from "./theme";
import { button, seedOf } from "./ui/controls";
import { closeDialogs, isAsking } from "./ui/dialog";
import { html } from "./ui/dom";
import { icon } from "./ui/icons";
import { attempt, notices } from "./ui/notices";
import { patiently } from "./ui/patience";
import { guardDoubleTaps } from "./ui/taps";
import { workInHand } from "./ui/work";
import { type Arrival, begin, Waiting } from "./waiting";
import { WorkshopPage } from "./workshop/page";

const NAME = "Sword & Maze";
const TABS = {
  arena: "Arena",
  dungeon: "Dungeon",
  encounter: "Encounter",
  maze: "Maze",
  planner: "Planner",
  workshop: "Workshop",
  editor: "Editor",
};
const MAKERS = { dungeon: "workshop", encounter: "planner", maze: "editor" } as const;

const app: App = {
  async play(kind, text, source, seed): Promise<boolean> {
    const isStarted =
      kind === "maze"
        ? pages.maze.start(text, source)
        : pages[kind].start(await engine.newGame(kind, text, seedOf(seed)), source, text);
    return turnIf(await isStarted, kind, text);
  },
  async edit(kind, text, unsaved = pages[kind].slot.isUnfiled(text)): Promise<boolean> {
    return turnIf(await pages[MAKERS[kind]].start(text, unsaved), MAKERS[kind], text);
  },
  async playDeadEnd(text, save, warning): Promise<boolean> {
    const isStarted = await pages.dungeon.start(save, "playtest", text, true);
    if (isStarted) pages.dungeon.remark("", `This is ${warning.replaceAll("`", '"')}.`);
    return turnIf(isStarted, "dungeon", text);
  },
  async resume(save): Promise<boolean> {
    const read = await patiently<Resumed>("Opening the save", engine.readSave(save));
    if (read.game === "maze") return turnIf(await pages.maze.start(read.text, "", read.route), "maze");
    return turnIf(await pages[read.game].start(save, ""), read.game);
  },
  generate(use, kind, make, seed): Promise<void> {
    const route = use === "play" ? kind : MAKERS[kind];
    const { slot } = pages[route];
    return slot.makeWayFor(`a new ${kind}`, async () => {
      const arrival: Arrival = { kind, text: await make(), source: "generated", use, seed };
      const isAwaited = current === route && !isAsking() && slot.isFree();
      if (!(isAwaited && (await begin(app, arrival)))) await waiting.add(arrival);
    });
  },
  keepForLater: (arrival) => waiting.add(arrival),
};

const waiting = new Waiting(app);
const pages = {
  "": new HomePage(app, waiting),
  arena: new AdventurePage("arena", app),
  dungeon: new AdventurePage("dungeon", app),
  encounter: new AdventurePage("encounter", app),
  maze: new MazePage(app),
  planner: new PlannerPage(app),
  workshop: new WorkshopPage(app),
  editor: new EditorPage(app),
} satisfies Record<Route, Page>;

const tabs = Object.entries(TABS).map(([route, label]) => html("a", { href: `#/${route}` }, label));
const main = html("main");
let current: Route = "";

async function turnTo(route: Route): Promise<void> {
  const page: Page = pages[route];
  current = route;
  for (const tab of tabs) tab.ariaCurrent = tab.hash === `#/${route}` ? "page" : null;
  tabs.find((tab) => tab.ariaCurrent)?.scrollIntoView({ block: "nearest", inline: "center" });
  document.title = `${page.title} · ${NAME}`;
  if (main.firstChild !== page.element) {
    main.replaceChildren(page.element);
    scrollTo(0, 0);
  }
  page.element.focus({ preventScroll: true });
  await page.show();
}

async function turnIf(isStarted: boolean, route: Route, text?: string): Promise<boolean> {
  if (!isStarted) return false;
  if (text !== undefined) waiting.remove(text);
  forgetLink();
  if (route !== current) history.pushState(null, "", `#/${route}`);
  await turnTo(route);
  return true;
}

/** Or a reload would open the link again. Until the link is played or kept, that is just what a reload should do. */
function forgetLink(): void {
  if (isPacked(location.hash.slice(1))) history.replaceState(null, "", `#/${current}`);
}

async function follow(fragment: string): Promise<void> {
  // A question belongs to the part of the page that asked it.
  closeDialogs();
  if (!isPacked(fragment))
    return turnTo(Object.hasOwn(TABS, fragment.slice(1)) ? (fragment.slice(1) as Route) : "");
  try {
    await turnTo(current);
    await openLink(app, fragment);
  } finally {
    if (location.hash.slice(1) === fragment) forgetLink();
  }
}

document.body.append(
  html(
    "header",
    { class: "masthead" },
    html("a", { class: "brand", href: "#/" }, icon("die"), html("span", {}, NAME)),
    html("nav", { "aria-label": "Games and tools" }, ...tabs),
    button("Open", { icon: "open", class: "quiet" }, () => askToOpen(app)),
    themeButton(),
  ),
  main,
  html("aside", { "aria-label": "Notices" }, workInHand, waiting.notice, notices),
);

guardDoubleTaps();
addEventListener("hashchange", () => attempt(() => follow(location.hash.slice(1))));
addEventListener("keydown", (event) => {
  const page: Page = pages[current];
  if (!isAsking() && !event.defaultPrevented) page.press?.(event);
});
// A button that kept the focus after a click would take Enter from the game.
addEventListener(
  "click",
  ({ detail, target }) => {
    const page: Page = pages[current];
    const isControl = target instanceof Element && target.closest("button, a");
    if (detail > 0 && isControl && page.press && !isAsking()) page.element.focus({ preventScroll: true });
  },
  { capture: true },
);
addEventListener("dragover", (event) => event.preventDefault());
// Before the text editor sees it, which would paste the file in.
addEventListener(
  "drop",
  (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    closeDialogs();
    attempt(() => openFile(app, file));
  },
  { capture: true },
);
attempt(async () => {
  const fragment = location.hash.slice(1);
  // A shared page begins with its game, at that game's own address too.
  const kind = kindOf(builtIn);
  const isFirstGame = fragment === `/${kind}` && !pages[kind].slot.get();
  if (!builtIn || (fragment && !isFirstGame)) return follow(fragment);
  await follow("");
  await openPacked(app, builtIn, "page");
});
