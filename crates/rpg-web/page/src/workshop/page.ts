// Writing a dungeon: its file on one side, and what follows from it on the other.

import { chooseDungeon } from "../adventure/choose";
import type { App, Page } from "../app";
import { Cancelled, engine } from "../engine/remote";
import type { Fault, Layout } from "../engine/types";
import { download, fileName } from "../files";
import { MapView } from "../map";
import { DRAFT, type Draft, replaceDraft } from "../replace";
import { share } from "../share/dialog";
import { Slot } from "../storage";
import { button, panel, toolbar } from "../ui/controls";
import { html, replace } from "../ui/dom";
import { attempt } from "../ui/notices";
import { Work } from "../ui/work";
import { byRoom, headline } from "./odds";
import { Source } from "./source";
import starter from "./starter.toml?raw";
import { Tuning } from "./tuning";

const PAUSE_MILLISECONDS = 300;

export class WorkshopPage implements Page {
  readonly title = "Dungeon workshop";
  readonly element: HTMLElement;
  private readonly slot: Slot<Draft> = new Slot<Draft>(
    "dungeon-draft",
    "the dungeon that you are writing",
    DRAFT,
    (stored) => this.open(stored),
  );
  private readonly source = new Source(() => this.changed());
  private readonly summary = html("p", { role: "status" });
  private readonly faults = html("ul", { class: "faults" });
  private readonly headline = html("p", { class: "headline", role: "status" });
  private readonly rooms = html("div", { class: "side" });
  private readonly map = new MapView(160, 92);
  private readonly solving = new Work();
  private readonly tuning = new Tuning(this.source);
  private dungeonTitle = "dungeon";
  private isOpen = false;
  /** Counts changes, so that an answer about an older text is dropped. */
  private version = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(app: App) {
    const actions = toolbar(
      "This dungeon",
      button("Play", { icon: "play", class: "primary" }, () =>
        app.play("dungeon", this.source.text, "playtest"),
      ),
      button("New", { icon: "die", class: "quiet" }, () => this.askForAnother()),
      button("Download", { icon: "download", class: "quiet" }, () => this.download(this.source.text)),
      button("Picture", { icon: "print", class: "quiet" }, () => this.downloadPicture()),
      button("Share", { icon: "share", class: "quiet" }, () => this.share()),
    );
    this.element = html(
      "div",
      { class: "page workshop", tabindex: -1 },
      html("header", {}, html("h1", {}, this.title), actions),
      panel(
        "The file",
        "source",
        toolbar(
          "Edit",
          button("Undo", { icon: "undo", bare: true, class: "quiet" }, () => this.source.retrace("undo")),
          button("Redo", { icon: "redo", bare: true, class: "quiet" }, () => this.source.retrace("redo")),
        ),
        this.source.element,
        html("div", { class: "verdict" }, this.summary, this.faults),
      ),
      html(
        "div",
        { class: "side" },
        panel("Odds", "odds", this.headline, this.solving.element, this.map.element, this.rooms),
        this.tuning.element,
      ),
    );
  }

  async show(): Promise<void> {
    if (!this.isOpen) this.open(this.slot.get() ?? { text: starter, unsaved: false });
  }

  start(text: string, unsaved = false): Promise<boolean> {
    return replaceDraft(this.slot, { text, unsaved }, (old) => this.download(old));
  }

  private open(draft: Draft): void {
    this.isOpen = true;
    this.source.text = draft.text;
    this.slot.set(draft);
    this.map.element.replaceChildren();
    this.examineIn(0);
  }

  private changed(): void {
    this.slot.set({ text: this.source.text, unsaved: true });
    this.examineIn(PAUSE_MILLISECONDS);
  }

  private examineIn(milliseconds: number): void {
    const version = ++this.version;
    this.solving.cancel();
    this.tuning.clear();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => attempt(() => this.examine(() => version === this.version)), milliseconds);
  }

  private async examine(isCurrent: () => boolean): Promise<void> {
    const { text } = this.source;
    const { faults, dungeon } = await engine.readDungeon(text);
    if (!isCurrent()) return;
    this.list(
      dungeon ? "It can be played." : "It cannot be played until this is mended:",
      faults,
      dungeon !== null,
    );
    this.rooms.replaceChildren();
    this.tuning.offer(dungeon?.monsters ?? []);
    this.headline.textContent = dungeon
      ? "The odds are on their way."
      : "There are no odds until the file is mended.";
    this.map.element.classList.toggle("stale", dungeon === null);
    if (!dungeon) return;
    this.dungeonTitle = dungeon.title;
    this.map.draw(dungeon.map, {});
    try {
      await this.solve(text, dungeon.map, isCurrent);
    } catch (error) {
      if (!isCurrent()) return;
      replace(this.headline, ["Solving was stopped. ", button("Solve again", {}, () => this.examineIn(0))]);
      if (!(error instanceof Cancelled)) throw error;
    }
  }

  private async solve(text: string, map: Layout, isCurrent: () => boolean): Promise<void> {
    const odds = await this.solving.run("Solving", async (solver) => {
      const { summary, faults } = await solver.checkDungeon(text);
      if (isCurrent()) this.list(`${summary}.`, faults, true);
      return isCurrent() ? solver.solveDungeon(text) : undefined;
    });
    if (!odds || !isCurrent()) return;
    replace(this.headline, headline(odds));
    replace(this.rooms, byRoom(odds));
    this.map.draw(map, { odds: new Map(odds.rooms.map((room) => [room.id, room])) });
  }

  private list(summary: string, faults: Fault[], isPlayable: boolean): void {
    this.source.mark(faults);
    this.summary.textContent = summary;
    this.summary.className = isPlayable ? "good" : "bad";
    const item = (fault: Fault): HTMLElement => {
      const label = `${fault.line === null ? "" : `Line ${fault.line}: `}${fault.is_warning ? "warning: " : ""}${fault.message}`;
      return html(
        "li",
        {},
        button(label, { class: fault.is_warning ? "mild" : "" }, () =>
          this.source.goTo(fault.span?.start ?? 0),
        ),
      );
    };
    replace(this.faults, faults.map(item));
  }

  private async askForAnother(): Promise<void> {
    const chosen = await chooseDungeon("Start from a dungeon", this.solving);
    if (chosen) await this.start(chosen.text, chosen.isGenerated);
  }

  private download(text: string): void {
    download(fileName(this.dungeonTitle, "toml"), text);
    this.slot.update({ unsaved: false });
  }

  private async share(): Promise<void> {
    const { text } = this.source;
    // It is refused here, with its first fault, if a friend could not play it.
    await engine.newDungeon(text, "0");
    await share("dungeon", this.dungeonTitle, text);
  }

  private async downloadPicture(): Promise<void> {
    const { text } = this.source;
    const picture = await this.solving.run("Drawing", (solver) => solver.drawDungeon(text));
    download(fileName(this.dungeonTitle, "svg"), picture);
  }
}
