import { type Engine, Remote } from "../engine/remote";
import { button } from "./controls";
import { focusPage, html } from "./dom";

/** Work that is over sooner shows nothing. */
const QUIET_MILLISECONDS = 300;

/** At the top of the window, which is in sight wherever the job was asked for. */
export const workInHand = html("div", { class: "notices" });

/** A worker for long jobs, with their progress and a button that stops them. */
export class Work {
  private readonly label = html("span", { role: "status" });
  private readonly figures = html("span", { class: "faint" });
  private readonly remote = new Remote((progress) => {
    this.figures.textContent = progress;
  });
  private running = 0;

  readonly element = html(
    "div",
    { class: "work", hidden: true },
    html("progress", { "aria-label": "Working" }),
    html("p", {}, this.label, " ", this.figures),
    button("Cancel", {}, () => this.cancel()),
  );

  /** It shows in `workInHand`, unless its owner puts `element` elsewhere. */
  constructor() {
    workInHand.append(this.element);
  }

  /** Jobs run in the order given. */
  async run<R>(label: string, job: (engine: Engine) => Promise<R>, quiet = QUIET_MILLISECONDS): Promise<R> {
    this.running++;
    const timer = setTimeout(() => {
      this.element.hidden = false;
      this.label.textContent = `${label}…`;
    }, quiet);
    try {
      return await job(this.remote.engine);
    } finally {
      clearTimeout(timer);
      if (--this.running === 0) this.rest();
    }
  }

  cancel(why?: Error): void {
    if (this.running > 0) this.remote.stop(why);
  }

  private rest(): void {
    if (this.element.contains(document.activeElement)) focusPage();
    this.element.hidden = true;
    this.label.textContent = "";
    this.figures.textContent = "";
  }
}
