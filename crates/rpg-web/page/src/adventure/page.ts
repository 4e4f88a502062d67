// The arena, a dungeon or an encounter, being played.

import { h, render } from "preact";
import type { Action, Screen, Told, Turn } from "#rust";
import type { Adventure, App, Page, Source } from "../app";
import { chooseSeed, chooseWritten } from "../choose";
import { type Engine, engine, Remote, Superseded } from "../engine/remote";
import { MapView } from "../map";
import { GameSlot, isOnlyCopy } from "../replace";
import { share } from "../share/dialog";
import { commandLine, seedOf } from "../ui/controls";
import { display } from "../ui/dialog";
import { focusPage, html } from "../ui/dom";
import { attempt } from "../ui/notices";
import { Queue } from "../ui/queue";
import { Work } from "../ui/work";
import { openMenu } from "./actions";
import { Aim, canDo, everyAction } from "./aim";
import { Chance } from "./chance";
import { showHelp } from "./help";
import { downloadSave, fileOf, KEPT, type Kept, newSave, rescue } from "./kept";
import { command, meaningOf } from "./keys";
import { type Entry, Said, withEntry } from "./log";
import { AdventureView } from "./view";

/** The live chance shows that it is busy in its own place, so only a long wait needs more. */
const CHANCE_QUIET_MILLISECONDS = 2500;

export class AdventurePage implements Page {
  readonly title: string;
  readonly element = html("div", { class: "page adventure", tabindex: -1 });
  readonly slot: GameSlot<Kept>;
  private readonly map = new MapView(104, 44);
  private readonly commandLine = commandLine((line) => this.send(line));
  private readonly solving = new Work();
  /** A worker of its own, since the first answer keeps the other busy for seconds. */
  private readonly glancing = new Remote();
  private readonly turns = new Queue();
  private readonly chance = new Chance(
    {
      answer: () => this.solve((solver) => solver.chance, CHANCE_QUIET_MILLISECONDS),
      glance: async () =>
        this.kind === "encounter" && this.game
          ? this.glancing.engine.glance(this.game.save, this.game.commands)
          : undefined,
    },
    () => this.draw(),
  );
  private game: Kept | undefined;
  private screen: Screen | undefined;
  private aim: Aim | undefined;
  private log: Entry[] = [];
  private openings = 0;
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
  }

  async show(): Promise<void> {
    if (!this.game) await this.slot.restore();
    if (!this.game) await this.start(await newSave(this.kind, undefined, seedOf()), "");
    this.chance.restore();
  }

  start(save: string, source: Source, text?: string, isDeadEnd = false): Promise<boolean> {
    return this.slot.replace({ save, commands: [], source, text, unsaved: false, isDeadEnd });
  }

  press(event: KeyboardEvent): void {
    const meaning = this.screen && meaningOf(event, this.screen.scene, this.isAsked);
    if (meaning === undefined) return;
    event.preventDefault();
    // A key that is held would play out a whole game.
    if (!event.repeat) attempt(() => (typeof meaning === "string" ? this.send(meaning) : this.act(meaning)));
  }

  private async askForAnother(): Promise<void> {
    const { kind, game, screen } = this;
    if (kind === "arena") {
      const seed = await chooseSeed();
      if (seed) await this.again(seed);
    } else {
      const own = game ? [{ title: `${screen?.scene.title} again`, text: await fileOf(game) }] : [];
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
    await this.open({ ...game, save, commands: [], unsaved: false, isDeadEnd: false });
  }

  private async open(game: Kept): Promise<void> {
    const { log, screen } = await engine.openGame(this.kind, game.save, game.commands);
    if (game.save !== this.game?.save) this.solving.cancel(new Superseded());
    [this.aim, this.isAsked] = [undefined, false];
    this.openings++;
    this.log = log.reduce(withEntry, []);
    this.present(game, screen);
  }

  private async act(action: Action): Promise<void> {
    const { screen, aim } = this;
    if (screen && aim && action.menu.some(canDo))
      return openMenu(action, screen.scene, { aim, onPress: (entry) => this.act(entry) });
    await this.play(() => this.commandOf(action));
  }

  /** As its button is when its turn comes, so that several quick taps each have the target that is then left. */
  private commandOf({ id }: Action): string | undefined {
    const action = this.screen && everyAction(this.screen.scene).find((each) => each.id === id);
    // The button has no room for all of a story's reason.
    if (action?.emblem === "lock" && this.screen?.scene.story)
      this.remark("", `${action.label}: ${action.note}`);
    if (!action?.commands.length) return undefined;
    const aimed = this.aim?.of(action);
    if (!aimed)
      this.remark("", `${action.label} cannot reach ${this.aim?.nameFor(action)}. Nothing is spent.`);
    return aimed?.command;
  }

  private async send(line: string): Promise<void> {
    const scene = this.screen?.scene;
    const mayBeChoice =
      !line.includes("/") && scene?.story?.choices.some(({ label }) => /^\W*help\b/i.test(label));
    if (scene && !mayBeChoice && /^\s*\/?(help|\?)(\s|$)/i.test(line)) return showHelp(this.kind, scene);
    await this.play(() => line);
  }

  private async play(line: () => string | undefined): Promise<void> {
    const turn = await this.turns.add(async () => {
      const typed = line();
      return typed === undefined ? undefined : this.respond(typed);
    });
    if (turn && this.game) await this.carryOut(turn, this.game);
  }

  private async respond(line: string): Promise<Turn> {
    const { turn, screen } = await engine.respond(this.kind, line);
    this.isAsked = turn.sequel.kind === "which";
    const typed = screen?.commands[this.game?.commands.length ?? 0] ?? line.replace(/^\//, "");
    this.tell({ typed, said: turn.said, is_move: screen !== undefined });
    if (screen && this.game) {
      const { commands, is_won } = screen;
      this.present({ ...this.game, commands, unsaved: is_won === null && commands.length > 0 }, screen);
    }
    return turn;
  }

  /** In a dialog, since the log may be small and is not beside these buttons. */
  private async query(label: string): Promise<void> {
    const { turn } = await engine.respond(this.kind, command(label.toLowerCase()));
    await display(label, h(Said, { typed: "", said: turn.said, is_move: false }));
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
      this.remark("save", text);
      if (saving === "saved" && this.game === game) this.keep({ ...game, unsaved: false, isFiled: true });
    }
    if (sequel.kind === "hint") {
      const { said, command } = await this.solve(
        (solver) => (save, commands) => solver.hint(save, commands, sequel.line),
      );
      if (this.game?.commands !== game.commands) return;
      this.aim?.advise(command);
      this.tell({ typed: "hint", said, is_move: false });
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

  remark(typed: string, text: string): void {
    this.tell({ typed, said: [{ text, style: "gold", bold: false }], is_move: false });
  }

  /** A move is drawn with the scene that it leads to. */
  private tell(told: Told): void {
    this.log = withEntry(this.log, told);
    if (!told.is_move) this.draw();
  }

  private present(game: Kept, screen: Screen): void {
    const { scene, is_won } = screen;
    [this.screen, this.aim] = [screen, new Aim(scene, this.aim)];
    this.keep({ ...game, isOver: is_won !== null });
    this.draw();
    if (scene.map && scene.here !== null) this.map.draw(scene.map, { here: scene.here });
    this.chance.refresh();
  }

  private draw(): void {
    const { kind, game, screen, aim, log, chance, commandLine } = this;
    if (!game || !screen || !aim) return;
    const view = h(AdventureView, {
      ...{ kind, screen, aim, log, chance, commandLine },
      opening: this.openings,
      map: this.map.element,
      onAim: (key) => {
        aim.tap(key);
        this.draw();
      },
      onPress: (action) => this.act(action),
      onSend: (words) => this.send(command(words)),
      onQuery: (label) => this.query(label),
      onNew: () => this.askForAnother(),
      onAgain: () => this.again(seedOf()),
      onShare: async () => kind !== "arena" && share(kind, screen.scene.title, await fileOf(game)),
      onEdit: async () => kind !== "arena" && this.app.edit(kind, await fileOf(game)),
    });
    render(view, this.element);
  }
}
