import type { Span, Told } from "#rust";
import { panel } from "../ui/controls";
import { html } from "../ui/dom";

const MOST_ENTRIES = 250;

export class Log {
  private readonly story = html("div", {
    class: "story",
    role: "log",
    tabindex: 0,
    "aria-label": "What has happened",
  });
  readonly element = panel("The story so far", "log", this.story);

  constructor() {
    new ResizeObserver(() => this.showLatest()).observe(this.story);
  }

  /** Without a screen reader reading it all out. */
  reset(entries: Told[]): void {
    this.story.ariaLive = "off";
    this.story.replaceChildren();
    for (const entry of entries) this.append(entry);
    this.showLatest();
  }

  add(entry: Told): void {
    this.story.ariaLive = "polite";
    this.append(entry);
    this.showLatest();
    this.element.scrollIntoView({ block: "nearest" });
  }

  private append(told: Told): void {
    if (told.said.length > 0) this.story.append(written(told));
    while (this.story.childElementCount > MOST_ENTRIES) this.story.firstElementChild?.remove();
  }

  /** From its first line, if it is too long to see whole. */
  private showLatest(): void {
    const latest = this.story.lastElementChild;
    if (latest instanceof HTMLElement) this.story.scrollTop = latest.offsetTop;
  }
}

export function written({ typed, said }: Told): HTMLElement {
  const echo = typed && html("span", { class: "typed", "aria-hidden": "true" }, `› ${typed}`);
  return html("div", { class: isTable(said) ? "entry table" : "entry" }, echo, ...said.map(span));
}

function span({ text, style, bold }: Span): HTMLElement {
  return html("span", { class: bold ? `${style} bold` : style }, text);
}

/** Columns that are lined up with spaces need letters of one width. */
function isTable(said: Span[]): boolean {
  const whole = said.map(({ text }) => text).join("");
  return (whole.match(/^.*\S {2,}\S/gm) ?? []).length > 1;
}
