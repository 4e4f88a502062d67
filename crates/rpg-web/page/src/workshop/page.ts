// Writing a dungeon: its file on one side, and what follows from it on the other.

import type { DungeonFigures, Layout, Mark, Outline } from "#rust";
import type { App } from "../app";
import { Desk, type Version } from "../desk/desk";
import { type Engine, engine } from "../engine/remote";
import { download, fileNameOf } from "../files";
import { MapView } from "../map";
import { button, panel, seedOf, toolbar, zoomButtons } from "../ui/controls";
import { type Child, html, replace } from "../ui/dom";
import { Work } from "../ui/work";
import { byEnding, byRoom, headline } from "./odds";
import starter from "./starter.toml?raw";
import starterStory from "./starter-story.toml?raw";

export class WorkshopPage extends Desk {
  readonly title = "Dungeon workshop";
  private readonly rooms = html("div", { class: "side figures" });
  private readonly map = new MapView(160, 92);
  private readonly finding = new Work();
  /** Of the last sound text. */
  private layout: Layout | null = null;
  private soundText: string | undefined;
  private bestPlay: { text: string; figures: DungeonFigures } | undefined;

  constructor(app: App) {
    super(app, "dungeon", starter, [starterStory]);
    const fit = button("Fit the map", { icon: "size", bare: true }, () => this.map.zoom(0));
    const map = html(
      "div",
      { class: "zoomable" },
      this.map.element,
      toolbar("The map", ...zoomButtons(this.map), fit),
    );
    const odds = panel(
      "Odds",
      "odds",
      html("div", { class: "outlook" }, this.headline, this.solving.element),
      this.mistakes.element,
      map,
      this.rooms,
    );
    this.element.className = "page desk workshop";
    this.element.append(
      this.header(button("Picture", { icon: "print", class: "quiet" }, () => this.downloadPicture())),
      this.filePanel(),
      html("div", { class: "side" }, odds, this.tuning.element),
    );
  }

  protected override async sketch({ text }: Version, outline: Outline | null): Promise<void> {
    if (outline) this.soundText = text;
    this.rooms.replaceChildren();
    // Mistakes are made only in battles.
    if (outline) this.mistakes.element.hidden = outline.monsters.length === 0;
    this.layout = outline?.map ?? this.layout;
    if (this.layout) this.map.draw(this.layout, {});
  }

  protected async solve({ text, mistakes, isCurrent }: Version, solver: Engine): Promise<void> {
    const { summary, faults } = await solver.checkDungeon(text);
    if (!isCurrent()) return;
    const playFrom = ({ dead_end, message }: Mark): Child =>
      dead_end !== null &&
      button("Play from this dead end", { icon: "play", class: "remedy" }, () =>
        this.playDeadEnd(text, dead_end, message),
      );
    this.list(summary && `${summary}.`, faults, playFrom);
    if (summary === null) return this.awaitOdds(faults.find((fault) => !fault.is_warning)?.message);
    const figures = await solver.solveDungeon(text, mistakes);
    if (!isCurrent()) return;
    if (mistakes === 0) this.bestPlay = { text, figures };
    replace(this.headline, headline(figures, this.mistakes.proviso));
    replace(this.rooms, byRoom(figures));
    this.tuning.suggest(figures.last);
    if (this.layout)
      this.map.draw(this.layout, { odds: new Map(figures.rooms.map((room) => [room.id, room])) });
    if (figures.endings.length === 0) return;
    const endings = await solver.solveEndings(text, mistakes, figures);
    if (isCurrent()) this.rooms.prepend(byEnding(endings));
  }

  private async playDeadEnd(text: string, at: number, warning: string): Promise<void> {
    const save = await this.finding.run("Finding the dead end", (solver) =>
      solver.deadEndGame(text, at, seedOf()),
    );
    await this.app.playDeadEnd(text, save, warning);
  }

  private async downloadPicture(): Promise<void> {
    const { text } = this.source;
    const figures = this.bestPlay?.text === text ? this.bestPlay.figures : undefined;
    // A fault is told before a file is picked, which would be left empty.
    if (text !== this.soundText) await engine.newGame("dungeon", text, "0");
    await download(await fileNameOf(text, "svg"), (solver) => solver.drawDungeon(text, figures));
  }
}
