import type { App, Page } from "../app";
import { engine } from "../engine/remote";
import type { Board, Size, Stroke } from "../engine/types";
import { download, printPicture } from "../files";
import { DRAFT, type Draft, replaceDraft } from "../replace";
import { share } from "../share/dialog";
import { Slot } from "../storage";
import { button, toolbar } from "../ui/controls";
import { ask } from "../ui/dialog";
import { html } from "../ui/dom";
import { attempt, notify } from "../ui/notices";
import { Work } from "../ui/work";
import { Canvas, DRAWING_HELP } from "./canvas";
import { chooseMaze, chooseSize, USUAL_SIZE } from "./choose";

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
    const { view, tools, status } = this.canvas;
    this.element = html(
      "div",
      { class: "page maze editor", tabindex: -1 },
      html("header", {}, html("h1", {}, this.title), this.summary),
      html("div", { class: "stage" }, tools, view.element, status, this.spoken),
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
    if (!this.board) await this.start(await blank(USUAL_SIZE));
  }

  start(text: string, unsaved = false): Promise<boolean> {
    return replaceDraft(this.slot, { text, unsaved }, (old) => this.download(old));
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
    const size = await chooseSize(this.board ?? USUAL_SIZE);
    if (size) await this.edit([{ type: "resize", ...size }]);
  }

  private async askForAnother(): Promise<void> {
    const chosen = await chooseMaze(this.work, "An empty board", blank);
    if (chosen) await this.start(chosen.text, chosen.isGenerated);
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
    if (form === "maze.txt") this.download(this.text);
  }

  private download(text: string): void {
    download("maze.txt", text);
    this.slot.update({ unsaved: false });
  }
}

function blank({ columns, rows }: Size): Promise<string> {
  return engine.blankMaze(columns, rows);
}
