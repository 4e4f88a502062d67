// What the workshop and the planner share: a draft, its faults, and solving it afresh after every change.

import type { Mark, Outline, Written } from "#rust";
import type { App, Page } from "../app";
import { chooseWritten } from "../choose";
import { Cancelled, type Engine, engine } from "../engine/remote";
import { download, fileNameOf, type Saving } from "../files";
import { type Draft, DraftSlot } from "../replace";
import { share } from "../share/dialog";
import { button, panel, toolbar } from "../ui/controls";
import { type Child, html, replace } from "../ui/dom";
import { attempt } from "../ui/notices";
import { Work } from "../ui/work";
import { Mistakes } from "./mistakes";
import { Source } from "./source";
import { Tuning } from "./tuning";

const PAUSE_MILLISECONDS = 300;

/** One state of the draft and the slider. */
export interface Version {
  text: string;
  mistakes: number;
  /** An answer that comes when this is false is dropped. */
  isCurrent(): boolean;
}

export abstract class Desk implements Page {
  abstract readonly title: string;
  readonly element = html("div", { tabindex: -1 });
  protected readonly source: Source;
  protected readonly mistakes = new Mistakes(() => this.examineIn(PAUSE_MILLISECONDS));
  protected readonly tuning: Tuning;
  protected readonly headline = html("p", { class: "headline", role: "status" });
  protected readonly solving = new Work();
  readonly slot: DraftSlot;
  private readonly summary = html("p", { role: "status" });
  private readonly faults = html("ul", { class: "faults" });
  private readonly safety = html("p", { class: "faint" });
  private isOpen = false;
  private changes = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly app: App,
    private readonly kind: Written,
    private readonly starter: string,
  ) {
    this.source = new Source(`The ${kind}'s file`, () =>
      this.keep({ text: this.source.text, unsaved: true }),
    );
    this.tuning = new Tuning(kind, this.source, this.mistakes);
    this.slot = new DraftSlot(kind, {
      open: (draft) => this.open(draft),
      save: (text) => this.download(text),
    });
  }

  /** Shows what needs no solving, and no odds of an earlier text. There is no outline of one that has faults. */
  protected abstract sketch(version: Version, outline: Outline | null): Promise<void>;

  protected abstract solve(version: Version, solver: Engine): Promise<void>;

  async show(): Promise<void> {
    if (!this.isOpen) this.open(this.slot.get() ?? { text: this.starter, unsaved: false });
  }

  start(text: string, unsaved = false): Promise<boolean> {
    return this.slot.replace({ text, unsaved });
  }

  protected header(...others: Child[]): HTMLElement {
    const actions = toolbar(
      `This ${this.kind}`,
      button("Play", { icon: "play", class: "primary" }, () =>
        this.app.play(this.kind, this.source.text, "playtest"),
      ),
      button("New", { icon: "die", class: "quiet" }, () => this.askForAnother()),
      button("Download", { icon: "download", class: "quiet" }, () => this.download(this.source.text)),
      ...others,
      button("Share", { icon: "share", class: "quiet" }, () => this.share()),
    );
    return html("header", {}, html("h1", {}, this.title), actions);
  }

  protected historyButtons(): HTMLElement[] {
    return [
      button("Undo", { icon: "undo", bare: true, class: "quiet" }, () => this.source.retrace("undo")),
      button("Redo", { icon: "redo", bare: true, class: "quiet" }, () => this.source.retrace("redo")),
    ];
  }

  protected filePanel(): HTMLElement {
    const find = button("Search", { icon: "search", bare: true, class: "quiet" }, () => this.source.find());
    const verdict = html("div", { class: "verdict" }, this.summary, this.faults, this.safety);
    return panel(
      "The file",
      "source",
      toolbar("Edit", find, ...this.historyButtons()),
      this.source.element,
      verdict,
    );
  }

  protected list(summary: string, faults: Mark[], isPlayable: boolean): void {
    this.source.mark(faults);
    this.summary.textContent = summary;
    this.summary.className = isPlayable ? "good" : "bad";
    const item = ({ line, is_warning, message, span }: Mark): HTMLElement => {
      const label = `${line === null ? "" : `Line ${line}: `}${is_warning ? "warning: " : ""}${message}`;
      return html(
        "li",
        {},
        button(label, { class: is_warning ? "mild" : "" }, () => this.source.goTo(span?.start ?? 0)),
      );
    };
    replace(this.faults, faults.map(item));
  }

  /** Undo brings back the text that it replaces. */
  private open(draft: Draft): void {
    if (!this.isOpen) this.source.begin((this.slot.get() ?? draft).text);
    this.isOpen = true;
    this.source.rewrite(draft.text);
    this.keep(draft, 0);
  }

  private keep(draft: Draft, pause = PAUSE_MILLISECONDS): void {
    this.store(draft);
    this.examineIn(pause);
  }

  private store(draft: Draft): void {
    this.slot.set(draft);
    this.safety.textContent = draft.unsaved
      ? "Only this browser has this draft, and it may forget it. Download it to keep it."
      : "";
  }

  private examineIn(milliseconds: number): void {
    const change = ++this.changes;
    this.solving.cancel();
    this.tuning.clear();
    this.element.classList.add("stale");
    clearTimeout(this.timer);
    const version = (): Version => ({
      text: this.source.text,
      mistakes: this.mistakes.share,
      isCurrent: () => change === this.changes,
    });
    this.timer = setTimeout(() => attempt(() => this.examine(version())), milliseconds);
  }

  private async examine(version: Version): Promise<void> {
    const { faults, outline } = await engine.read(this.kind, version.text);
    if (!version.isCurrent()) return;
    this.list(
      outline ? "It can be played." : "It cannot be played until this is mended:",
      faults,
      outline !== null,
    );
    if (outline) this.tuning.offer(outline.monsters, outline.last);
    this.headline.textContent = outline
      ? "The odds are on their way."
      : `No odds until this is mended: ${faults.find((fault) => !fault.is_warning)?.message}`;
    this.element.classList.remove("stale");
    this.element.classList.toggle("faulty", outline === null);
    await this.sketch(version, outline);
    if (!outline || !version.isCurrent()) return;
    try {
      await this.solving.run("Solving", (solver) => this.solve(version, solver));
    } catch (error) {
      if (!version.isCurrent()) return;
      replace(this.headline, ["Solving was stopped. ", button("Solve again", {}, () => this.examineIn(0))]);
      if (!(error instanceof Cancelled)) throw error;
    }
  }

  private async askForAnother(): Promise<void> {
    const example = { title: (await engine.titleOf(this.starter)) ?? "", text: this.starter };
    const chosen = await chooseWritten(this.kind, "Start from an example", example, this.kind === "dungeon");
    if (chosen?.origin === "generated") await this.app.generate("edit", this.kind, chosen.make, chosen.seed);
    else if (chosen) await this.start(chosen.text);
  }

  private async download(text: string): Promise<Saving> {
    const saving = await download(await fileNameOf(text, "toml"), text);
    if (saving === "saved" && this.isOpen && text === this.source.text) this.store({ text, unsaved: false });
    return saving;
  }

  private async share(): Promise<void> {
    const { text } = this.source;
    // It is refused here, with its first fault, if a friend could not play it.
    await engine.newGame(this.kind, text, "0");
    await share(this.kind, await engine.titleOf(text), text);
  }
}
