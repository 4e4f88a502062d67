// The arena or a dungeon, being played.

import type { App, Page, Source } from "../app";
import { type Engine, engine } from "../engine/remote";
import type { Adventure, Screen, Turn } from "../engine/types";
import { download } from "../files";
import { MapView } from "../map";
import { GAME, type Game, mayReplace, replaceGame } from "../replace";
import { share } from "../share/dialog";
import { Slot } from "../storage";
import { button, commandLine, panel, seedOf, toolbar } from "../ui/controls";
import { html, replace } from "../ui/dom";
import { attempt } from "../ui/notices";
import { Work } from "../ui/work";
import { Actions } from "./actions";
import { Chance } from "./chance";
import { chooseDungeon, chooseSeed } from "./choose";
import { lineOf } from "./keys";
import { Log } from "./log";
import { Scenery } from "./scenery";

interface Stored extends Game {
  /** The save that the game began from, and the commands since. */
  save: string;
  commands: string[];
}

export class AdventurePage implements Page {
  readonly title: string;
  readonly element: HTMLElement;
  private readonly slot: Slot<Stored>;
  private readonly heading = html("h1");
  private readonly seed = html("p", { class: "faint" });
  private readonly outcome = html("div", { hidden: true });
  private readonly map = new MapView(104, 44);
  private readonly scenery = new Scenery();
  private readonly log = new Log();
  private readonly work = new Work();
  private readonly actions = new Actions((line) => this.send(line));
  private readonly chance = new Chance(() => this.solve((solver) => solver.chance));
  private game: Stored | undefined;
  private screen: Screen | undefined;

  constructor(
    private readonly kind: Adventure,
    app: App,
  ) {
    this.title = `The ${kind}`;
    this.slot = new Slot<Stored>(
      kind,
      `your game in the ${kind}`,
      { ...GAME, save: "string", commands: "strings" },
      (stored) => this.open(stored),
    );
    const isDungeon = kind === "dungeon";
    const query = (label: string): HTMLElement =>
      button(label, { class: "quiet" }, () => this.send(label.toLowerCase()));
    const chart = panel("Map", "chart", this.map.element);
    chart.hidden = !isDungeon;
    const orders = html(
      "div",
      { class: "orders" },
      this.outcome,
      this.actions.element,
      toolbar(
        "Help",
        button("Hint", { icon: "hint", key: "h" }, () => this.send("hint")),
        button("Undo", { icon: "undo", key: "u" }, () => this.send("undo")),
        this.chance.element,
      ),
      this.work.element,
      commandLine((line) => this.send(line)),
    );
    this.element = html(
      "div",
      { class: "page adventure", tabindex: -1 },
      html(
        "header",
        {},
        this.heading,
        toolbar(
          "Game",
          button("New game", { icon: "die" }, () => this.askForAnother()),
        ),
      ),
      html("div", { class: "stage" }, this.scenery.element, orders),
      html("div", { class: "side" }, this.log.element, chart),
      html(
        "footer",
        {},
        toolbar(
          "This game",
          button("Save", { icon: "download", class: "quiet" }, () => this.send("save")),
          isDungeon && button("Share", { icon: "share", class: "quiet" }, () => this.share()),
          isDungeon &&
            button("Edit", { icon: "pencil", class: "quiet" }, async () =>
              app.edit("dungeon", await engine.dungeonInPlay()),
            ),
          ...(isDungeon ? ["Inventory", "Stats", "Help"] : ["Help"]).map(query),
        ),
        this.seed,
      ),
    );
    this.element.addEventListener("keydown", (event) => this.press(event));
  }

  async show(): Promise<void> {
    if (!this.game) await this.slot.restore();
    if (this.game) return;
    const seed = seedOf();
    const save =
      this.kind === "arena" ? engine.newArena(seed) : engine.newDungeon(await engine.builtInDungeon(0), seed);
    await this.start(await save, "");
  }

  start(save: string, source: Source): Promise<boolean> {
    return replaceGame(this.slot, { save, commands: [], source, unsaved: false }, (old) =>
      mayReplace(this.slot.what, () => this.download(old)),
    );
  }

  private async askForAnother(): Promise<void> {
    if (this.kind === "arena") {
      const seed = await chooseSeed();
      if (seed) await this.start(await engine.newArena(seed), "");
    } else {
      const chosen = await chooseDungeon("A new game", this.work, this.screen?.title);
      if (chosen) await this.start(await engine.newDungeon(chosen.text, chosen.seed), "");
    }
    this.element.focus({ preventScroll: true });
  }

  private async open(game: Stored): Promise<void> {
    const { log, screen } = await engine.openGame(this.kind, game.save, game.commands);
    if (game.save !== this.game?.save) this.work.cancel();
    this.screen = undefined;
    this.log.reset(log);
    this.present(game, screen);
  }

  private press(event: KeyboardEvent): void {
    const line = this.screen && lineOf(event, this.screen);
    if (line === undefined) return;
    event.preventDefault();
    // A key that is held would play out a whole game.
    if (!event.repeat) attempt(() => this.send(line));
  }

  private async send(line: string): Promise<void> {
    const { turn, screen } = await engine.respond(this.kind, line);
    if (!this.game || !this.screen) return;
    this.log.add({ typed: screen?.commands[this.game.commands.length] ?? line, said: turn.said });
    if (screen) {
      const unsaved = screen.status === "playing" && screen.commands.length > 0;
      this.present({ ...this.game, commands: screen.commands, unsaved }, screen);
    } else if (turn.kind === "which") this.actions.ask(turn.choices);
    else {
      this.actions.offer(this.screen);
      await this.carryOut(turn, this.game);
    }
  }

  private async carryOut(turn: Turn, game: Stored): Promise<void> {
    if (turn.kind === "quit") location.hash = "";
    if (turn.kind === "save") {
      await this.download(game, turn.name);
      this.log.add({
        typed: "save",
        said: [{ text: `Downloaded as ${turn.name}.`, style: "plain", bold: false }],
      });
    }
    if (turn.kind === "hint") {
      const advice = await this.solve((solver) => solver.hint);
      if (this.game?.commands !== game.commands) return;
      this.log.add({ typed: "hint", said: advice.text });
      this.actions.advise(advice.hint?.command);
    }
  }

  private solve<R>(
    question: (solver: Engine) => (save: string, commands: string[]) => Promise<R>,
  ): Promise<R> {
    const { save = "", commands = [] } = this.game ?? {};
    return this.work.run("Solving the game", (solver) => question(solver)(save, commands));
  }

  private async download(game: Stored, name = `${this.kind}-save.json`): Promise<void> {
    download(name, await engine.saveOf(game.save, game.commands));
    if (this.game !== game) return;
    this.game = { ...game, unsaved: false };
    this.slot.set(this.game);
  }

  private async share(): Promise<void> {
    await share("dungeon", this.screen?.title ?? "", await engine.dungeonInPlay());
  }

  private present(game: Stored, screen: Screen): void {
    const before = this.screen;
    [this.game, this.screen] = [game, screen];
    this.slot.set(game);
    this.heading.textContent = screen.title;
    this.seed.textContent = `Seed ${screen.seed}`;
    this.scenery.show(screen.view, before !== undefined);
    if (screen.map && screen.view.game === "dungeon")
      this.map.draw(screen.map, { here: screen.view.room.id });
    this.actions.offer(screen);
    this.chance.refresh();
    this.outcome.hidden = screen.status === "playing";
    this.outcome.className = `outcome ${screen.status}`;
    replace(this.outcome, [
      html("h2", {}, screen.status === "won" ? "Victory" : "You have fallen"),
      screen.status === "lost" && html("p", {}, "Undo takes back your last move. The dice stay the same."),
      toolbar(
        "What next",
        button("Play again", { class: "primary" }, () => this.askForAnother()),
      ),
    ]);
  }
}
