import { type Engine, Remote } from "../engine/remote";
import { button } from "./controls";
import { html } from "./dom";

/** Work that is over sooner shows nothing. */
const QUIET_MILLISECONDS = 300;

/** A worker for long jobs, with their progress and a button that stops them. */
export class Work {
  private readonly label = html("span", { role: "status" });
  private readonly figures = html("span", { class: "faint" });
  private readonly remote = new Remote((states, share) => {
    this.figures.textContent = `${states.toLocaleString("en")} states, ${Math.round(share * 100)}% of the budget`;
  });
  private running = 0;

  readonly element = html(
    "div",
    { class: "work", hidden: true },
    html("progress", { "aria-label": "Working" }),
    html("p", {}, this.label, " ", this.figures),
    button("Cancel", {}, () => this.cancel()),
  );

  /** Jobs run in the order given. */
  async run<R>(label: string, job: (engine: Engine) => Promise<R>): Promise<R> {
    this.running++;
    const timer = setTimeout(() => {
      this.element.hidden = false;
      this.label.textContent = `${label}…`;
    }, QUIET_MILLISECONDS);
    try {
      return await job(this.remote.engine);
    } finally {
      clearTimeout(timer);
      if (--this.running === 0) this.rest();
    }
  }

  cancel(): void {
    if (this.running > 0) this.remote.stop();
  }

  private rest(): void {
    if (this.element.contains(document.activeElement)) this.element.closest<HTMLElement>(".page")?.focus();
    this.element.hidden = true;
    this.label.textContent = "";
    this.figures.textContent = "";
  }
}
