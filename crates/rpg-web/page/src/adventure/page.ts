// The arena, a dungeon or an encounter, being played.

import type { Screen, Turn, Written } from "#rust";
import type { Adventure, App, Page, Source } from "../app";
import { chooseSeed, chooseWritten } from "../choose";
import { type Engine, engine, Superseded } from "../engine/remote";
import { MapView } from "../map";
import { GameSlot, isOnlyCopy } from "../replace";
import { share } from "../share/dialog";
import { button, commandLine, panel, seedOf, toolbar } from "../ui/controls";
import { ask } from "../ui/dialog";
import { focusPage, html } from "../ui/dom";
import { attempt } from "../ui/notices";
import { Queue } from "../ui/queue";
import { Work } from "../ui/work";
import { Actions } from "./actions";
import { Aim } from "./aim";
import { Chance } from "./chance";
import { downloadSave, fileOf, KEPT, type Kept, newSave, rescue } from "./kept";
import { meaningOf } from "./keys";
import { Log, written } from "./log";
import { Scenery } from "./scenery";

const QUERIES = { arena: ["Help"], dungeon: ["Inventory", "Stats", "Help"], encounter: ["Stats", "Help"] };
/** The live chance shows that it is busy in its own place, so only a long wait needs more. */
const CHANCE_QUIET_MILLISECONDS = 2500;

export class AdventurePage implements Page {
  readonly title: string;
  readonly element: HTMLElement;
  readonly slot: GameSlot<Kept>;
  private readonly heading = html("h1");
  private readonly seed = html("p", { class: "faint" });
  private readonly map = new MapView(104, 44);
  private readonly aim = new Aim();
  private readonly scenery = new Scenery((key) => {
    this.aim.choose(key);
    this.showAim();
  });
  private readonly log = new Log();
  private readonly solving = new Work();
  private readonly turns = new Queue();
  private readonly actions = new Actions(this.aim, (line) => this.send(line));
  private readonly chance = new Chance(() =>
    this.solve((solver) => solver.chance, CHANCE_QUIET_MILLISECONDS),
  );
  private game: Kept | undefined;
  private screen: Screen | undefined;
  /** Whether the last answer was a question. */
  private isAsked = false;

  constructor(
    private readonly kind: Adventure,
    private readonly app: App,
  ) {
    this.title = `The ${kind}`;
    this.slot = new GameSlot(kind, KEPT, {
      open: (kept) => this.open(kept),
      save: (old) => rescue(kind, old),
      fileOf,
    });
    const aids = toolbar(
      "Help",
      button("Hint", { icon: "hint", key: "h" }, () => this.send("hint")),
      button("Undo", { icon: "undo", key: "u" }, () => this.send("undo")),
      this.chance.element,
    );
    const others = toolbar(
      "This game",
      button("Save", { icon: "save", class: "quiet" }, () => this.send("save")),
      ...(kind === "arena" ? [] : this.fileButtons(kind, app)),
      ...QUERIES[kind].map((label) => button(label, { class: "quiet" }, () => this.query(label))),
    );
    this.element = html(
      "div",
      { class: "page adventure", tabindex: -1 },
      html(
        "header",
        {},
        this.heading,
        button("New game", { icon: "die", class: "quiet" }, () => this.askForAnother()),
      ),
      this.scenery.element,
      this.log.element,
      html("div", { class: "orders" }, this.actions.element, aids),
      html(
        "div",
        { class: "more" },
        html(
          "footer",
          {},
          commandLine((line) => this.send(line)),
          others,
          this.seed,
        ),
        kind === "dungeon" && panel("Map", "chart", this.map.element),
      ),
    );
  }

  async show(): Promise<void> {
    if (!this.game) await this.slot.restore();
    if (!this.game) await this.start(await newSave(this.kind, undefined, seedOf()), "");
    this.chance.restore();
  }

  start(save: string, source: Source, text?: string): Promise<boolean> {
    return this.slot.replace({ save, commands: [], source, text, unsaved: false });
  }

  press(event: KeyboardEvent): void {
    const meaning = this.screen && meaningOf(event, this.screen.scene, this.isAsked);
    if (meaning === undefined) return;
    event.preventDefault();
    // A key that is held would play out a whole game.
    if (!event.repeat)
      attempt(() => (typeof meaning === "number" ? this.actions.press(meaning) : this.send(meaning)));
  }

  private fileButtons(kind: Written, app: App): HTMLElement[] {
    const withFile = (use: (text: string) => Promise<unknown>) => async (): Promise<unknown> =>
      this.game && use(await fileOf(this.game));
    return [
      button(
        "Share",
        { icon: "share", class: "quiet" },
        withFile((text) => share(kind, this.screen?.scene.title, text)),
      ),
      button(
        "Edit",
        { icon: "pencil", class: "quiet" },
        withFile((text) => app.edit(kind, text)),
      ),
    ];
  }

  private async askForAnother(): Promise<void> {
    const { kind, game, screen } = this;
    if (kind === "arena") {
      const seed = await chooseSeed();
      if (seed) await this.again(seed);
    } else {
      const own = game && { title: `${screen?.scene.title} again`, text: await fileOf(game) };
      const chosen = await chooseWritten(kind, "A new game", own);
      if (chosen?.origin === "own") await this.again(chosen.seed);
      else if (chosen?.origin === "generated")
        await this.app.generate("play", kind, chosen.make, chosen.seed);
      else if (chosen) await this.app.play(kind, chosen.text, "", chosen.seed);
    }
    focusPage();
  }

  /** The same game from its start, which can lose only progress. */
  private async again(seed: string): Promise<void> {
    const { kind, game } = this;
    if (!game) return;
    const save = await newSave(kind, kind === "arena" ? undefined : await fileOf(game), seed);
    const isUnderWay = game.unsaved && game.commands.length > 0 && this.screen?.is_won === null;
    if (isUnderWay && !(await this.slot.mayRestart())) return;
    await this.open({ ...game, save, commands: [], unsaved: false });
  }

  private async open(game: Kept): Promise<void> {
    const { log, screen } = await engine.openGame(this.kind, game.save, game.commands);
    if (game.save !== this.game?.save) this.solving.cancel(new Superseded());
    [this.screen, this.isAsked] = [undefined, false];
    this.log.reset(log);
    this.present(game, screen);
  }

  private async send(line: string | (() => string | undefined)): Promise<void> {
    const turn = await this.turns.add(async () => {
      const typed = typeof line === "string" ? line : line();
      return typed === undefined ? undefined : this.respond(typed);
    });
    if (turn && this.game) await this.carryOut(turn, this.game);
  }

  private async respond(line: string): Promise<Turn> {
    const { turn, screen } = await engine.respond(this.kind, line);
    this.isAsked = turn.sequel.kind === "which";
    this.log.add({ typed: screen?.commands[this.game?.commands.length ?? 0] ?? line, said: turn.said });
    if (screen && this.game) {
      const { commands, is_won } = screen;
      this.present({ ...this.game, commands, unsaved: is_won === null && commands.length > 0 }, screen);
    }
    return turn;
  }

  /** In a dialog, since the log may be small and is not beside these buttons. */
  private async query(label: string): Promise<void> {
    const { turn } = await engine.respond(this.kind, label.toLowerCase());
    await ask(label, [written({ typed: "", said: turn.said })], [], "Close");
  }

  private async carryOut({ sequel }: Turn, game: Kept): Promise<void> {
    if (sequel.kind === "quit") location.hash = "";
    if (sequel.kind === "save") {
      const saving = await downloadSave(game, sequel.name);
      const text = {
        saved: "Saved.",
        sent: `Sent to your downloads as ${sequel.name}.`,
        cancelled: "Not saved.",
      }[saving];
      this.log.add({ typed: "save", said: [{ text, style: "plain", bold: false }] });
      if (saving === "saved" && this.game === game) this.keep({ ...game, unsaved: false, isFiled: true });
    }
    if (sequel.kind === "hint") {
      const { said, command } = await this.solve((solver) => solver.hint);
      if (this.game?.commands !== game.commands) return;
      this.log.add({ typed: "hint", said });
      this.actions.advise(command);
      this.showAim();
    }
  }

  private solve<R>(
    question: (solver: Engine) => (save: string, commands: string[]) => Promise<R>,
    quiet?: number,
  ): Promise<R> {
    const { save = "", commands = [] } = this.game ?? {};
    return this.solving.run("Solving the game", (solver) => question(solver)(save, commands), quiet);
  }

  private keep(game: Kept): void {
    this.game = { ...game, unsaved: game.unsaved || isOnlyCopy(game) };
    this.slot.set(this.game);
  }

  private present(game: Kept, screen: Screen): void {
    const [{ scene, is_won }, isNext] = [screen, this.screen !== undefined];
    this.screen = screen;
    this.keep({ ...game, isOver: is_won !== null });
    this.heading.textContent = scene.title;
    this.seed.textContent = `Seed ${screen.seed}`;
    this.aim.follow(scene);
    this.scenery.show(scene, isNext, is_won !== null && this.outcome(is_won));
    if (scene.map && scene.here !== null) this.map.draw(scene.map, { here: scene.here });
    this.actions.offer(scene.actions);
    this.scenery.mark(this.aim.choices());
    this.chance.refresh();
  }

  private showAim(): void {
    this.actions.relabel();
    this.scenery.mark(this.aim.choices());
  }

  private outcome(isWon: boolean): HTMLElement {
    return html(
      "div",
      { class: isWon ? "outcome won" : "outcome lost" },
      html("h2", {}, isWon ? "Victory" : "Defeat"),
      button("Play again", { class: "primary" }, () => this.again(seedOf())),
      !isWon && html("p", { class: "faint" }, "Undo takes back your last move. The dice stay the same."),
    );
  }
}
