// What the workshop and the planner share: a draft, its faults, and solving it afresh after every change.

import type { BuiltIn, Mark, Outline, Written } from "#rust";
import type { App, Page } from "../app";
import { chooseWritten } from "../choose";
import { Cancelled, type Engine, engine } from "../engine/remote";
import { download, fileNameOf, type Saving } from "../files";
import { type Draft, DraftSlot } from "../replace";
import { share } from "../share/dialog";
import { button, panel, toolbar } from "../ui/controls";
import { type Child, html, replace } from "../ui/dom";
import { attempt } from "../ui/notices";
import { oneAtATime } from "../ui/patience";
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
  protected readonly mistakes: Mistakes;
  protected readonly tuning: Tuning;
  protected readonly headline = html("div", { class: "headline", role: "status" });
  protected readonly solving = new Work();
  readonly slot: DraftSlot;
  private readonly summary = html("p", { role: "status" });
  private readonly faults = html("ul", { class: "faults" });
  private readonly safety = html("p", { class: "faint" });
  private isOpen = false;
  private changes = 0;
  /** Set while a change has yet to be examined. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  private examining: Promise<void> | undefined;
  /** What the odds and the tune are of, whether they are found or on their way. */
  private question: { substance: string | undefined } | undefined;

  constructor(
    protected readonly app: App,
    private readonly kind: Written,
    private readonly starter: string,
    private readonly otherStarters: string[] = [],
  ) {
    this.source = new Source(`The ${kind}'s file`, () =>
      this.keep({ text: this.source.text, unsaved: true }),
    );
    this.mistakes = new Mistakes(kind, () => this.examineIn(PAUSE_MILLISECONDS));
    this.tuning = new Tuning(kind, this.source, this.mistakes, () => this.catchUp());
    this.slot = new DraftSlot(kind, {
      open: (draft) => this.open(draft),
      save: (text) => this.download(text),
    });
  }

  /** Shows what needs no solving, and no odds of an earlier text. There is no outline of one that has faults. */
  protected sketch?(version: Version, outline: Outline | null): Promise<void>;

  /** All in the text that bears on the odds. Without it, any change does. */
  protected substance?(): Promise<string>;

  /** Resolves when whatever has been asked for is in the text. */
  protected settled?(): Promise<void>;

  protected abstract solve(version: Version, solver: Engine): Promise<void>;

  /** Says that the odds are coming, or which fault holds them up. */
  protected awaitOdds(fault: string | undefined): void {
    this.headline.textContent = fault
      ? `No odds until this is mended: ${fault}`
      : "The odds are on their way.";
  }

  protected stopped(again: () => void): void {
    replace(this.headline, ["Solving was stopped. ", button("Solve again", {}, again)]);
  }

  async show(): Promise<void> {
    if (!this.isOpen) this.open(this.slot.get() ?? { text: this.starter, unsaved: false });
  }

  start(text: string, unsaved = false): Promise<boolean> {
    return this.slot.replace({ text, unsaved });
  }

  protected header(...others: Child[]): HTMLElement {
    const actions = toolbar(
      `This ${this.kind}`,
      button("Play", { icon: "play", class: "primary" }, async () =>
        this.app.play(this.kind, await this.latest(), "playtest"),
      ),
      button("New", { icon: "die", class: "quiet" }, () => this.askForAnother()),
      button("Download", { icon: "download", class: "quiet" }, async () =>
        this.download(await this.latest()),
      ),
      ...others,
      button(
        "Share",
        { icon: "share", class: "quiet" },
        oneAtATime(() => this.share()),
      ),
    );
    return html("header", {}, html("h1", {}, this.title), actions);
  }

  protected filePanel(): HTMLElement {
    const find = button("Search", { icon: "search", bare: true, class: "quiet" }, () => this.source.find());
    const retrace = (way: "undo" | "redo", label: string): HTMLElement =>
      button(label, { icon: way, bare: true, class: "quiet" }, () => this.source.retrace(way));
    const verdict = html("div", { class: "verdict" }, this.summary, this.faults, this.safety);
    return panel(
      "The file",
      "source",
      toolbar("Edit", find, retrace("undo", "Undo"), retrace("redo", "Redo")),
      this.source.element,
      verdict,
    );
  }

  /** With no summary, it cannot be played. `remedy` gives what else to offer for a fault. */
  protected list(summary: string | null, faults: Mark[], remedy?: (fault: Mark) => Child): void {
    this.source.mark(faults);
    this.summary.textContent = summary ?? "It cannot be played until this is mended:";
    this.summary.className = summary === null ? "bad" : "good";
    const item = (fault: Mark): HTMLElement => {
      const { line, is_warning, message, span } = fault;
      const label = `${line === null ? "" : `Line ${line}: `}${is_warning ? "warning: " : ""}${message}`;
      return html(
        "li",
        {},
        button(label, { class: is_warning ? "mild" : "" }, () => this.source.goTo(span?.start ?? 0)),
        remedy?.(fault),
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

  private async latest(): Promise<string> {
    await this.settled?.();
    return this.source.text;
  }

  private examineIn(milliseconds: number): void {
    this.changes++;
    if (!this.substance) this.forget();
    this.element.classList.add("stale");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => attempt(() => this.catchUp()), milliseconds);
  }

  /** Examines any change now. It does not wait for the odds. */
  private async catchUp(): Promise<void> {
    await this.settled?.();
    if (this.timer !== undefined) this.examining = this.examine(this.changes);
    clearTimeout(this.timer);
    this.timer = undefined;
    await this.examining;
  }

  private forget(): void {
    this.question = undefined;
    this.solving.cancel();
    this.tuning.clear();
  }

  private async examine(change: number): Promise<void> {
    const [text, mistakes] = [this.source.text, this.mistakes.share];
    const substance = this.substance && `${mistakes} ${await this.substance()}`;
    const { faults, outline } = await engine.read(this.kind, text);
    if (change !== this.changes) return;
    this.list(outline && "It can be played.", faults);
    this.element.classList.remove("stale");
    this.element.classList.toggle("faulty", outline === null);
    if (outline && this.question && this.question.substance === substance) return;

    this.forget();
    const question = { substance: outline ? substance : undefined };
    this.question = question;
    const version = { text, mistakes, isCurrent: () => this.question === question };
    if (outline) this.tuning.offer(outline.monsters, outline.last);
    this.awaitOdds(outline ? undefined : faults.find((fault) => !fault.is_warning)?.message);
    await this.sketch?.(version, outline);
    if (outline && version.isCurrent()) attempt(() => this.findOdds(version));
  }

  private async findOdds(version: Version): Promise<void> {
    try {
      await this.solving.run("Solving", (solver) => this.solve(version, solver));
    } catch (error) {
      if (!version.isCurrent()) return;
      this.stopped(() => {
        this.question = undefined;
        this.examineIn(0);
      });
      if (!(error instanceof Cancelled)) throw error;
    }
  }

  protected async askForAnother(): Promise<void> {
    const titled = async (text: string): Promise<BuiltIn> => ({
      title: (await engine.titleOf(text)) ?? "",
      text,
    });
    const examples = await Promise.all([this.starter, ...this.otherStarters].map(titled));
    const chosen = await chooseWritten(this.kind, "Start from an example", examples, this.kind === "dungeon");
    if (chosen?.origin === "generated") await this.app.generate("edit", this.kind, chosen.make, chosen.seed);
    else if (chosen) await this.start(chosen.text);
  }

  private async download(text: string): Promise<Saving> {
    const saving = await download(await fileNameOf(text, "toml"), text);
    if (saving === "saved" && this.isOpen && text === this.source.text) this.store({ text, unsaved: false });
    return saving;
  }

  private async share(): Promise<void> {
    const text = await this.latest();
    // It is refused here, with its first fault, if a friend could not play it.
    await engine.newGame(this.kind, text, "0");
    await share(this.kind, await engine.titleOf(text), text);
  }
}
