import type { App, Page } from "../app";
import { engine } from "../engine/remote";
import type { Board, Stroke } from "../engine/types";
import { download, printPicture } from "../files";
import { share } from "../share/dialog";
import { DRAFT, type Draft, Slot } from "../storage";
import { button, field, numberInput, toolbar } from "../ui/controls";
import { ask, mayReplace } from "../ui/dialog";
import { html } from "../ui/dom";
import { attempt, notify } from "../ui/notices";
import { Work } from "../ui/work";
import { Canvas, DRAWING_HELP } from "./canvas";
import { askForMaze, LONGEST_SIDE } from "./generate";

export class EditorPage implements Page {
  readonly title = "Maze editor";
  readonly element: HTMLElement;
  private readonly slot: Slot<Draft> = new Slot<Draft>(
    "maze-draft",
    "the maze that you are drawing",
    DRAFT,
    (stored) => this.open(stored),
  );
  private readonly canvas = new Canvas((strokes) => this.edit(strokes));
  private readonly summary = html("p", { class: "summary" });
  private readonly solution = html("p", { class: "message", role: "status" });
  private readonly spoken = html("p", { class: "unseen", role: "status" });
  private readonly work = new Work();
  private board: Board | undefined;
  private text = "";

  constructor(app: App) {
    const { view, tools } = this.canvas;
    this.element = html(
      "div",
      { class: "page maze editor", tabindex: -1 },
      html("header", {}, html("h1", {}, this.title), this.summary),
      html("div", { class: "stage" }, tools, view.element, this.spoken),
      html(
        "div",
        { class: "side" },
        toolbar(
          "Edit",
          button("Undo", { icon: "undo", bare: true }, () => this.retrace("undo")),
          button("Redo", { icon: "redo", bare: true }, () => this.retrace("redo")),
          button("Zoom out", { icon: "minus", bare: true }, () => view.zoom(1 / 1.4)),
          button("Zoom in", { icon: "plus", bare: true }, () => view.zoom(1.4)),
          button("Resize", { icon: "size", bare: true }, () => this.resize()),
        ),
        toolbar(
          "Try it",
          button("Play", { icon: "play", class: "primary" }, () => app.play("maze", this.text, "playtest")),
          button("Solve", { icon: "route" }, () => this.solve()),
        ),
        this.work.element,
        this.solution,
        toolbar(
          "This maze",
          button("New maze", { icon: "die", class: "quiet" }, () => this.askForAnother()),
          button("Download", { icon: "download", class: "quiet" }, () => this.askToDownload()),
          button("Print", { icon: "print", class: "quiet" }, async () => printPicture(await this.picture())),
          button("Share", { icon: "share", class: "quiet" }, () => share("maze", "maze", this.text)),
        ),
        html("p", { class: "faint help" }, DRAWING_HELP),
      ),
    );
    this.element.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      attempt(() => this.retrace(key === "y" || event.shiftKey ? "redo" : "undo"));
    });
  }

  async show(): Promise<void> {
    if (!this.board) await this.slot.restore();
    if (!this.board) await this.start(await engine.blankMaze());
  }

  /** Resolves to whether the maze is now the draft. */
  async start(text: string, unsaved = false): Promise<boolean> {
    const old = this.slot.get();
    if (old?.text === text) return true;
    const keep = (): void => download("maze.txt", old?.text ?? "");
    if (old?.unsaved && !(await mayReplace("The maze that you are drawing", keep))) return false;
    await this.open({ text, unsaved });
    return true;
  }

  private async open({ text, unsaved }: Draft): Promise<void> {
    await engine.openDraft(text);
    await this.refresh(unsaved);
  }

  private async refresh(unsaved: boolean): Promise<void> {
    const { state, walls } = await engine.draft();
    [this.board, this.text] = [state.board, state.text];
    this.slot.set({ text: state.text, unsaved });
    this.canvas.set(state, walls);
    this.summary.textContent = state.summary;
    this.summary.classList.toggle("bad", state.unreachable.length > 0);
    this.solution.textContent = "";
  }

  private async edit(strokes: Stroke[]): Promise<void> {
    const isChanged = strokes.length > 0 && (await engine.editDraft(strokes));
    if (isChanged) await this.refresh(true);
    const here = await engine.describeCell(this.canvas.cursor);
    this.spoken.textContent = isChanged ? `${here} ${this.summary.textContent}` : here;
  }

  private async retrace(way: "undo" | "redo"): Promise<void> {
    const isChanged = await engine.retraceDraft(way);
    if (isChanged) await this.refresh(true);
    this.solution.textContent = isChanged
      ? `${way === "undo" ? "Undone" : "Redone"}.`
      : `There is nothing to ${way}.`;
  }

  private async resize(): Promise<void> {
    const input = (value = 1): HTMLInputElement => numberInput(value, 1, LONGEST_SIDE);
    const [columns, rows] = [input(this.board?.columns), input(this.board?.rows)];
    const fields = html("div", { class: "fields" }, field("Columns", columns), field("Rows", rows));
    if (await ask("Resize the board", [fields], ["Resize"])) {
      await this.edit([{ type: "resize", columns: columns.valueAsNumber, rows: rows.valueAsNumber }]);
    }
  }

  private async askForAnother(): Promise<void> {
    const order = await askForMaze("An empty board");
    if (order === undefined) return;
    const make =
      order === "other" ? engine.blankMaze() : this.work.run("Generating", (e) => e.generateMaze(order));
    await this.start(await make, order !== "other");
  }

  private async solve(): Promise<void> {
    const { text } = this;
    const { path, summary } = await this.work.run("Solving", (solver) => solver.solveMaze(text));
    if (text !== this.text) return;
    this.canvas.view.showTrail(path);
    this.solution.textContent = `${summary}.`;
  }

  /** With the route, if that is on the screen. */
  private async picture(): Promise<string> {
    const withRoute = this.canvas.view.hasTrail();
    return (await this.work.run("Drawing", (solver) => solver.convertMaze(this.text, "svg", withRoute))).text;
  }

  private async askToDownload(): Promise<void> {
    const about =
      "maze.txt holds all of it, and opens here and in maze-cli. A picture cannot be opened again.";
    const form = await ask("Download", [html("p", {}, about)], ["maze.txt", "ASCII drawing", "Picture"]);
    if (form === "Picture") download("maze.svg", await this.picture());
    if (form === "ASCII drawing") {
      const { text, losses } = await engine.convertMaze(this.text, "ascii", false);
      download("maze.ascii", text);
      if (losses.length > 0) notify(`A drawing cannot hold ${losses.join(", or ")}.`, "fault");
    }
    if (form === "maze.txt") {
      download("maze.txt", this.text);
      this.slot.update({ unsaved: false });
    }
  }
}
