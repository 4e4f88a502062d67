import type { App, Page, Source } from "../app";
import { engine } from "../engine/remote";
import type { Cell, MazeTurn } from "../engine/types";
import { download } from "../files";
import { GAME, type Game, mayReplace, replaceGame } from "../replace";
import { share } from "../share/dialog";
import { Slot } from "../storage";
import { button, commandLine, toolbar } from "../ui/controls";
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
  private readonly slot: Slot<Stored> = new Slot<Stored>(
    "maze",
    "your game in the maze",
    { ...GAME, text: "string", route: "string" },
    (stored) => this.open(stored),
  );
  private readonly view = new BoardView("The maze. The arrow keys move, and h gives a hint.", 19);
  private readonly player = svg("circle", { class: "player", r: 13 });
  private readonly figures = html("dl", { class: "figures" });
  private readonly message = html("p", { class: "message" });
  private readonly surroundings = html("p", { class: "unseen" });
  private readonly outcome = html("div", { class: "outcome won", hidden: true });
  private readonly pad = pad((step) => this.send(step));
  private readonly work = new Work();
  private game: Stored | undefined;
  private last: MazeTurn | undefined;
  private points = 0;
  private trail: Cell[] = [];

  constructor(app: App) {
    const text = (): string => this.game?.text ?? "";
    this.view.marks.append(this.player);
    this.element = html(
      "div",
      { class: "page maze", tabindex: -1 },
      html("header", {}, html("h1", {}, this.title), this.figures),
      html("div", { class: "stage" }, this.view.element),
      html(
        "div",
        { class: "side" },
        this.outcome,
        html("div", { role: "status" }, this.message, this.surroundings),
        this.pad,
        toolbar(
          "This game",
          button("Hint", { icon: "hint", key: "h" }, () => this.send("hint")),
          button("Restart", { icon: "again" }, () => this.send("restart")),
        ),
        this.work.element,
        commandLine((line) => this.send(line)),
        toolbar(
          "This maze",
          button("New maze", { icon: "die", class: "quiet" }, () => this.askForAnother()),
          button("Edit", { icon: "pencil", class: "quiet" }, () => app.edit("maze", text())),
          button("Download", { icon: "download", class: "quiet" }, () => this.download()),
          button("Share", { icon: "share", class: "quiet" }, () => share("maze", "maze", text())),
        ),
      ),
    );
    this.element.addEventListener("keydown", (event) => {
      const line = arrowStep(event.key) ?? LETTERS[event.key.toLowerCase()];
      if (line === undefined || isSpokenFor(event)) return;
      event.preventDefault();
      attempt(() => this.send(line));
    });
    // The card takes the place of the pad, so a run of quick taps may end on one of its buttons.
    this.outcome.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), {
      capture: true,
    });
    onSwipe(this.view.element, (step) => attempt(() => this.send(step)));
  }

  async show(): Promise<void> {
    if (!this.game) await this.slot.restore();
    if (!this.game) await this.start(await engine.builtInMaze(), "");
    if (this.last?.entered[0]) this.view.reveal(this.last.entered[0]);
  }

  start(text: string, source: Source): Promise<boolean> {
    return replaceGame(this.slot, { text, route: "", source, unsaved: false }, (old) =>
      old.source === "generated"
        ? mayReplace("the maze that you generated", () => this.download())
        : mayAbandon(),
    );
  }

  private async askForAnother(): Promise<void> {
    const chosen = await chooseMaze(this.work, "The built-in maze", () => engine.builtInMaze());
    if (chosen) await this.start(chosen.text, chosen.isGenerated ? "generated" : "");
    this.element.focus({ preventScroll: true });
  }

  /** A generated maze is then one from a file, like any other. */
  private download(): void {
    const game = this.slot.get();
    if (!game) return;
    download("maze.txt", game.text);
    if (game.source === "generated" && this.last) this.keep({ ...game, source: "" }, this.last);
  }

  private keep(game: Stored, { route, moves, won }: MazeTurn): Stored {
    this.game = { ...game, route, unsaved: (moves > 0 && !won) || game.source === "generated" };
    this.slot.set(this.game);
    return this.game;
  }

  private async open(game: Stored): Promise<void> {
    const { board, walls, solids } = await engine.openMaze(game.text, game.route);
    if (game.text !== this.game?.text) this.work.cancel();
    [this.game, this.last, this.points, this.trail] = [game, undefined, board.points, []];
    this.view.set(board, walls, solids);
    await this.send("look");
    if (!game.route && board.points > 0) this.message.textContent = WELCOME;
  }

  private async send(line: string): Promise<void> {
    const turn = await engine.respondInMaze(line);
    if (!this.game) return;
    if (turn.request === "quit") location.hash = "";
    else if (turn.request === "hint") await this.hint(this.game);
    else if (turn.request === "restart") await this.restart(this.game);
    else await this.present(turn, this.game);
  }

  private async restart(game: Stored): Promise<void> {
    if (!game.route || this.last?.won || (await mayAbandon())) await this.open({ ...game, route: "" });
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
    const kept = this.keep(game, turn);
    if (before?.moves !== turn.moves) this.glide(turn.entered, before !== undefined);
    if (before && turn.left < before.left) this.view.empty(turn.entered);

    const figure = (name: string, value: string): HTMLElement =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value));
    const score = figure("Score", `${turn.score} / ${this.points}`);
    replace(this.figures, [score, figure("Left", `${turn.left}`), figure("Moves", `${turn.moves}`)]);
    this.message.textContent = turn.news.slice(-4).join(" ");
    this.message.classList.toggle("unseen", turn.won);
    this.surroundings.textContent = turn.won ? "" : turn.surroundings;
    if (turn.won && this.pad.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    [this.outcome.hidden, this.pad.hidden] = [!turn.won, turn.won];
    if (turn.won && !before?.won) await this.celebrate(turn, kept);
  }

  private glide(cells: Cell[], isAnimated: boolean): void {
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
    this.view.reveal(to);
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
