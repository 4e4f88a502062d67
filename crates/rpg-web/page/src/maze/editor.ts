import type { Board, Solution, Stroke } from "#rust";
import type { App, Page } from "../app";
import { engine } from "../engine/remote";
import { download, type Saving } from "../files";
import { type Draft, DraftSlot } from "../replace";
import { share } from "../share/dialog";
import { button, toolbar, zoomButtons } from "../ui/controls";
import { ask } from "../ui/dialog";
import { html } from "../ui/dom";
import { attempt, notify } from "../ui/notices";
import { Work } from "../ui/work";
import type { Size } from "./area";
import { Canvas, DRAWING_HELP } from "./canvas";
import { chooseMaze, chooseSize, USUAL_SIZE } from "./choose";

export class EditorPage implements Page {
  readonly title = "Maze editor";
  readonly element: HTMLElement;
  readonly slot: DraftSlot = new DraftSlot("maze", {
    open: (stored) => this.open(stored),
    save: (text) => this.download(text),
  });
  private readonly canvas = new Canvas((strokes) => this.edit(strokes));
  private readonly summary = html("p", { class: "summary" });
  private readonly solution = html("p", { class: "message", role: "status" });
  private readonly spoken = html("p", { class: "unseen", role: "status" });
  private readonly work = new Work();
  private readonly solver = button("Solve", { icon: "route" }, () => this.toggleSolution());
  private board: Board | undefined;
  private text = "";

  constructor(private readonly app: App) {
    const { view, tools, status } = this.canvas;
    this.element = html(
      "div",
      { class: "page maze editor", tabindex: -1 },
      html("header", {}, html("h1", {}, this.title)),
      html("div", { class: "stage" }, tools, view.element, status, this.spoken),
      html(
        "div",
        { class: "side" },
        toolbar(
          "Edit",
          button("Undo", { icon: "undo", bare: true }, () => this.retrace("undo")),
          button("Redo", { icon: "redo", bare: true }, () => this.retrace("redo")),
          ...zoomButtons(view),
          button("Resize", { icon: "size", bare: true }, () => this.resize()),
        ),
        toolbar(
          "Try it",
          button("Play", { icon: "play", class: "primary" }, () => app.play("maze", this.text, "playtest")),
          this.solver,
        ),
        // Below the board and its buttons, which would move as these grow.
        this.summary,
        this.solution,
        toolbar(
          "This maze",
          button("New maze", { icon: "die", class: "quiet" }, () => this.askForAnother()),
          button("Download", { icon: "download", class: "quiet" }, () => this.askToDownload()),
          button("Print", { icon: "print", class: "quiet" }, () => print()),
          button("Share", { icon: "share", class: "quiet" }, () =>
            share("maze", "maze", this.text, this.board?.warning),
          ),
        ),
        html("p", { class: "faint help" }, DRAWING_HELP),
      ),
    );
  }

  press(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    attempt(() => this.retrace(key === "y" || event.shiftKey ? "redo" : "undo"));
  }

  async show(): Promise<void> {
    if (!this.board) await this.slot.restore();
    if (!this.board) await this.start(await blank(USUAL_SIZE));
  }

  start(text: string, unsaved = false): Promise<boolean> {
    return this.slot.replace({ text, unsaved });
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
    this.summary.textContent = [state.summary, state.board.warning].filter(Boolean).join(" ");
    this.summary.classList.toggle("bad", state.board.warning !== null);
    this.showSolution(undefined);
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
    const size = await chooseSize(this.board ?? USUAL_SIZE);
    if (size) await this.edit([{ type: "resize", ...size }]);
  }

  private async askForAnother(): Promise<void> {
    await chooseMaze(this.app, "edit", "An empty board", async (size) => this.start(await blank(size)));
  }

  private async toggleSolution(): Promise<void> {
    const { text } = this;
    if (this.solver.ariaPressed === "true") return this.showSolution(undefined);
    const solution = await this.work.run("Solving", (solver) => solver.solveMaze(text));
    if (text === this.text) this.showSolution(solution);
  }

  private showSolution(solution: Solution | undefined): void {
    this.canvas.view.showTrail(solution?.path ?? []);
    this.solution.textContent = solution ? `${solution.summary}.` : "";
    this.solver.ariaPressed = String(solution !== undefined);
  }

  private async askToDownload(): Promise<void> {
    const about =
      "maze.txt holds all of it, and opens here and in maze-cli. A picture cannot be opened again.";
    const form = await ask("Download", [html("p", {}, about)], ["maze.txt", "ASCII drawing", "Picture"]);
    const [{ text }, hasRoute] = [this, this.canvas.view.hasTrail()];
    if (form === "Picture") await download("maze.svg", (solver) => solver.mazePicture(text, hasRoute));
    if (form === "ASCII drawing") await downloadDrawing(text);
    if (form === "maze.txt") await this.download(text);
  }

  private async download(text: string): Promise<Saving> {
    const saving = await download("maze.txt", text);
    if (saving === "saved" && text === this.slot.get()?.text) this.slot.update({ unsaved: false });
    return saving;
  }
}

async function downloadDrawing(maze: string): Promise<void> {
  const losses: string[] = [];
  const saving = await download("maze.ascii", async (solver) => {
    const drawing = await solver.mazeDrawing(maze);
    losses.push(...drawing.losses);
    return drawing.text;
  });
  if (saving !== "cancelled" && losses.length > 0)
    notify(`A drawing cannot hold ${losses.join(", or ")}.`, "fault");
}

function blank({ columns, rows }: Size): Promise<string> {
  return engine.blankMaze(columns, rows);
}
