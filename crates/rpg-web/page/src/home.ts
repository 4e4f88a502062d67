import type { App, Page, Route } from "./app";
import { openPacked } from "./open";
import { arenaScene, dungeonScene, encounterScene, mazeScene } from "./scenes";
import { kindOf } from "./share/link";
import { builtIn } from "./share/page";
import { button } from "./ui/controls";
import { ask } from "./ui/dialog";
import { html } from "./ui/dom";
import { icon } from "./ui/icons";
import type { Waiting } from "./waiting";

/** Word for word as its licence asks, and as in `rpg_tabletop::ATTRIBUTION`. */
const SRD_ATTRIBUTION =
  "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available at https://creativecommons.org/licenses/by/4.0/legalcode.";

function card(route: Route, picture: SVGElement, name: string, about: string): HTMLElement {
  const words = html("div", {}, html("h2", {}, name), html("p", {}, about));
  return html("li", {}, html("a", { class: "card", href: `#/${route}` }, picture, words));
}

/** Other games may have taken its place since the page was first opened. */
function shared(app: App): HTMLElement {
  const kind = kindOf(builtIn);
  const play = button(`Play the shared ${kind}`, { icon: "play", class: "primary" }, () =>
    openPacked(app, builtIn, "page"),
  );
  return html("div", { class: "panel shared" }, html("p", {}, "This page came with a game in it."), play);
}

function showLicences(): Promise<unknown> {
  const text = document.querySelector<HTMLTemplateElement>("#licences")?.content.textContent;
  const about = html(
    "p",
    {},
    "This page holds these packages, and Rust's standard library (MIT OR Apache-2.0).",
  );
  const attributes = { class: "licences", tabindex: 0, role: "group", "aria-label": "Their texts" };
  return ask("Licences", [html("p", {}, SRD_ATTRIBUTION), about, html("pre", attributes, text)], [], "Close");
}

export class HomePage implements Page {
  readonly title = "Play";
  readonly element: HTMLElement;

  constructor(
    app: App,
    private readonly waiting: Waiting,
  ) {
    this.element = html(
      "div",
      { class: "page home", tabindex: -1 },
      html(
        "header",
        {},
        html("h1", {}, "Four games, and the odds of every move"),
        html(
          "p",
          { class: "tagline" },
          "Play them, make your own, and send it to a friend. All of it runs in this one page, offline.",
        ),
      ),
      builtIn && shared(app),
      waiting.list,
      html(
        "ul",
        { class: "cards", "aria-label": "Play" },
        card("arena", arenaScene(), "The arena", "Fight whatever comes, until you or the Dragon falls."),
        card(
          "dungeon",
          dungeonScene(),
          "The dungeon",
          "Find the Sword of Light, play a story, or enter a dungeon that is made for you now.",
        ),
        card(
          "encounter",
          encounterScene(),
          "The encounter",
          "Lead a party of three across a bridge, without paying.",
        ),
        card("maze", mazeScene(), "The maze", "Collect every treasure, in as few moves as you can."),
      ),
      html(
        "ul",
        { class: "cards", "aria-label": "Make" },
        card(
          "planner",
          icon("shield"),
          "Encounter planner",
          "Set your party against some monsters, and see how the fight will go.",
        ),
        card(
          "workshop",
          icon("die"),
          "Dungeon workshop",
          "Write a dungeon, and see its map and its odds as you type.",
        ),
        card(
          "editor",
          icon("pencil"),
          "Maze editor",
          "Draw a maze or generate one. Then solve it, print it or play it.",
        ),
      ),
      html("footer", {}, button("Licences", { class: "quiet" }, showLicences)),
    );
  }

  async show(): Promise<void> {
    this.waiting.dismiss();
  }
}
