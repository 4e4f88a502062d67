import type { At, MazeTurn } from "#rust";
import type { App, Page, Source } from "../app";
import { engine } from "../engine/remote";
import { download, type Saving } from "../files";
import { GAME, type Game, GameSlot, isOnlyCopy } from "../replace";
import { share } from "../share/dialog";
import { button, commandLine, toolbar, zoomButtons } from "../ui/controls";
import { ask } from "../ui/dialog";
import { html, isSpokenFor, prefersStillness, replace, svg } from "../ui/dom";
import { attempt } from "../ui/notices";
import { Work } from "../ui/work";
import { BoardView, translation } from "./board";
import { chooseMaze } from "./choose";
import { arrowStep, onSwipe, pad } from "./steering";

interface Stored extends Game {
  text: string;
  route: string;
}

const WELCOME = "Collect every treasure.";
const LETTERS: Record<string, string> = { w: "up", s: "down", a: "left", d: "right", h: "hint" };
const STEP_MILLISECONDS = 110;

export class MazePage implements Page {
  readonly title = "The maze";
  readonly element: HTMLElement;
  readonly slot: GameSlot<Stored> = new GameSlot<Stored>(
    "maze",
    { ...GAME, text: "string", route: "string" },
    {
      open: (stored) => this.open(stored),
      save: (old) => (old.route ? this.save(old, "maze-save.json") : this.download(old)),
      fileOf: ({ text }) => text,
    },
  );
  private readonly view = new BoardView("The maze. The arrow keys move, and h gives a hint.", 18);
  private readonly player = svg("circle", { class: "player", r: 13 });
  private readonly figures = html("dl", { class: "standing" });
  private readonly message = html("p", { class: "message", tabindex: 0 });
  private readonly warning = html("p", { class: "bad bold", role: "status" });
  private readonly surroundings = html("p", { class: "unseen" });
  private readonly outcome = html("div", { class: "outcome won", hidden: true });
  private readonly panning = button("Scroll by finger", { icon: "pan", bare: true }, () =>
    this.pan(!this.isPanning()),
  );
  private readonly work = new Work();
  private game: Stored | undefined;
  private last: MazeTurn | undefined;
  private points = 0;
  private trail: At[] = [];

  constructor(private readonly app: App) {
    const text = (): string => this.game?.text ?? "";
    this.view.marks.append(this.player);
    this.element = html(
      "div",
      { class: "page maze", tabindex: -1 },
      html("header", {}, html("h1", {}, this.title), this.figures),
      html("div", { class: "stage" }, this.warning, this.view.element, this.outcome),
      html(
        "div",
        { class: "side" },
        html("div", { role: "status" }, this.message, this.surroundings),
        pad((step) => this.send(step)),
        toolbar(
          "This game",
          button("Hint", { icon: "hint", key: "h" }, () => this.send("hint")),
          ...zoomButtons(this.view),
          this.panning,
        ),
        commandLine((line) => this.send(line)),
        toolbar(
          "Progress",
          button("Restart", { icon: "again" }, () => this.send("restart")),
          button("Save", { icon: "save" }, () => this.send("save")),
        ),
        toolbar(
          "This maze",
          button("New maze", { icon: "die", class: "quiet" }, () => this.askForAnother()),
          button("Edit", { icon: "pencil", class: "quiet" }, () => app.edit("maze", text())),
          button(
            "Download",
            { icon: "download", class: "quiet" },
            () => this.game && this.download(this.game),
          ),
          button("Share", { icon: "share", class: "quiet" }, () =>
            share("maze", "maze", text(), this.warning.textContent),
          ),
        ),
      ),
    );
    this.pan(false);
    onSwipe(this.view.element, (step) => this.isPanning() || attempt(() => this.send(step)));
  }

  async show(): Promise<void> {
    if (!this.game) await this.slot.restore();
    if (!this.game) await this.start(await engine.builtInMaze(), "");
  }

  start(text: string, source: Source, route = ""): Promise<boolean> {
    return this.slot.replace({ text, route, source, unsaved: false });
  }

  press(event: KeyboardEvent): void {
    const line = arrowStep(event.key) ?? LETTERS[event.key.toLowerCase()];
    if (line === undefined || isSpokenFor(event)) return;
    event.preventDefault();
    attempt(() => this.send(line));
  }

  private isPanning(): boolean {
    return this.view.element.dataset.tool === "pan";
  }

  /** A finger then scrolls the board, where it would walk. */
  private pan(isOn: boolean): void {
    this.view.element.dataset.tool = isOn ? "pan" : "walk";
    this.panning.ariaPressed = String(isOn);
  }

  private async askForAnother(): Promise<void> {
    await chooseMaze(this.app, "play", "The built-in maze", async () =>
      this.start(await engine.builtInMaze(), ""),
    );
  }

  private async download(game: Stored): Promise<Saving> {
    const saving = await download("maze.txt", game.text);
    if (saving === "saved" && this.game === game)
      this.keep({ ...game, isFiled: true, unsaved: game.unsaved && game.route !== "" && !game.isOver });
    return saving;
  }

  private async save(game: Stored, name: string): Promise<Saving> {
    const saving = await download(name, (solver) => solver.mazeSave(game.text, game.route));
    if (saving === "saved" && this.game === game) this.keep({ ...game, isFiled: true, unsaved: false });
    return saving;
  }

  private keep(game: Stored): Stored {
    this.game = { ...game, unsaved: game.unsaved || isOnlyCopy(game) };
    this.slot.set(this.game);
    return this.game;
  }

  private async open(game: Stored): Promise<void> {
    const { board, walls, solids } = await engine.openMaze(game.text, game.route);
    if (game.text !== this.game?.text) this.work.cancel();
    [this.game, this.last, this.points, this.trail] = [game, undefined, board.points, []];
    this.warning.textContent = board.warning;
    this.view.set(board, walls, solids);
    await this.send("look");
    if (!game.route && board.points > 0 && !board.warning) this.message.textContent = WELCOME;
  }

  private async send(line: string): Promise<void> {
    const turn = await engine.respondInMaze(line);
    const [{ request }, { game }] = [turn, this];
    if (!game) return;
    if (request?.kind === "quit") location.hash = "";
    else if (request?.kind === "hint") await this.hint(game);
    else if (request?.kind === "restart") await this.restart(game);
    else if (request?.kind === "save") await this.save(game, request.name);
    else await this.present(turn, game);
  }

  private async restart(game: Stored): Promise<void> {
    if (!game.route || this.last?.won || (await mayAbandon()))
      await this.open({ ...game, route: "", unsaved: false });
  }

  private async hint({ text, route }: Stored): Promise<void> {
    if (this.last?.won) return;
    const hint = await this.work.run("Finding a route", (solver) => solver.mazeHint(text, route));
    if (this.game?.text !== text || this.game.route !== route) return;
    this.message.textContent = hint.text;
    this.trail = hint.trail;
    this.view.showTrail(hint.trail);
  }

  private async present(turn: MazeTurn, game: Stored): Promise<void> {
    const before = this.last;
    this.last = turn;
    const unsaved = turn.route === game.route ? game.unsaved : !turn.won;
    const kept = this.keep({ ...game, route: turn.route, unsaved, isOver: turn.won });
    if (before?.moves !== turn.moves) this.glide(turn.entered, before !== undefined);
    if (before && turn.left < before.left) this.view.empty(turn.entered);

    const figure = (name: string, value: string): HTMLElement =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value));
    const score = figure("Score", `${turn.score} / ${this.points}`);
    replace(this.figures, [score, figure("Left", `${turn.left}`), figure("Moves", `${turn.moves}`)]);
    this.message.textContent = turn.news.slice(-4).join(" ");
    this.surroundings.textContent = turn.won ? "" : turn.surroundings;
    this.outcome.hidden = !turn.won;
    if (turn.won && !before?.won) await this.celebrate(turn, kept);
  }

  private glide(cells: At[], isAnimated: boolean): void {
    const to = cells.at(-1);
    if (!to) return;
    const from = getComputedStyle(this.player).transform;
    this.player.style.transform = translation(to);
    if (isAnimated && !prefersStillness()) {
      const duration = STEP_MILLISECONDS * Math.min(cells.length, 10);
      this.player.animate({ transform: [from, ...cells.map(translation)] }, { duration, easing: "ease-out" });
    }
    const onTrail = this.trail[cells.length];
    const isFollowed = onTrail?.column === to.column && onTrail.row === to.row;
    this.trail = isFollowed ? this.trail.slice(cells.length) : [];
    this.view.showTrail(this.trail);
    this.view.follow(to);
  }

  private async celebrate({ score, moves }: MazeTurn, { text, route }: Stored): Promise<void> {
    const verdict = html("p", { role: "status" });
    const result = `${score} points in ${moves} ${moves === 1 ? "move" : "moves"}.`;
    replace(this.outcome, [
      html("h2", {}, score > 0 ? "You win!" : "Nothing to collect"),
      html("p", {}, score > 0 ? result : "This maze has no treasure."),
      verdict,
      toolbar(
        "What next",
        button("New maze", { class: "primary" }, () => this.askForAnother()),
        button("Play again", {}, () => this.send("restart").then(() => this.view.element.focus())),
      ),
    ]);
    verdict.textContent = await this.work.run("Finding the best route", (solver) =>
      solver.mazeVerdict(text, route),
    );
  }
}

async function mayAbandon(): Promise<boolean> {
  const why = html("p", {}, "You are part of the way through a maze. Your progress there would be lost.");
  return (await ask("Start afresh?", [why], ["Start afresh"], "Keep playing")) !== undefined;
}
