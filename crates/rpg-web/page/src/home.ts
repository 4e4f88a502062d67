import type { Page, Route } from "./app";
import { arenaScene, dungeonScene, mazeScene } from "./scenes";
import { html } from "./ui/dom";
import { icon } from "./ui/icons";

function card(route: Route, picture: SVGElement, name: string, about: string): HTMLElement {
  const words = html("div", {}, html("h2", {}, name), html("p", {}, about));
  return html("li", {}, html("a", { class: "card", href: `#/${route}` }, picture, words));
}

export class HomePage implements Page {
  readonly title = "Play";
  readonly element = html(
    "div",
    { class: "page home", tabindex: -1 },
    html(
      "header",
      {},
      html("h1", {}, "Three games, and the odds of every move"),
      html(
        "p",
        { class: "tagline" },
        "Play them, make your own, and send it to a friend. All of it runs in this one page, offline.",
      ),
    ),
    html(
      "ul",
      { class: "cards", "aria-label": "Play" },
      card("arena", arenaScene(), "The arena", "Fight whatever comes, until you or the Dragon falls."),
      card(
        "dungeon",
        dungeonScene(),
        "The dungeon",
        "Find the Sword of Light, or enter a dungeon that is made for you now.",
      ),
      card("maze", mazeScene(), "The maze", "Collect every treasure, in as few moves as you can."),
    ),
    html(
      "ul",
      { class: "cards", "aria-label": "Make" },
      card(
        "workshop",
        icon("die"),
        "Dungeon workshop",
        "Write a dungeon, and see its map and its exact odds as you type.",
      ),
      card(
        "editor",
        icon("pencil"),
        "Maze editor",
        "Draw a maze or generate one. Then solve it, print it or play it.",
      ),
    ),
  );

  async show(): Promise<void> {}
}
