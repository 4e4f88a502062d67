// The switch that shows the chance of winning as the game goes.

import { Cancelled, Superseded } from "../engine/remote";
import { prefer, preference } from "../preference";
import { html } from "../ui/dom";
import { attempt } from "../ui/notices";

export class Chance {
  private readonly toggle = html("input", { type: "checkbox", role: "switch" });
  private readonly figure = html("output", { "aria-label": "Chance of winning with best play" });
  readonly element = html(
    "div",
    { class: "chance" },
    html("label", { class: "switch" }, this.toggle, html("span", {}, "Chance of winning")),
    this.figure,
  );
  private isAsking = false;
  private isStale = false;

  /** `ask` gives the chance of the game as it is now. */
  constructor(private readonly ask: () => Promise<string>) {
    this.toggle.addEventListener("change", () => {
      prefer("chance", this.toggle.checked ? "on" : "");
      this.refresh();
    });
  }

  /** As it was last set, in any game. */
  restore(): void {
    if (this.toggle.checked === (preference("chance") === "on")) return;
    this.toggle.checked = !this.toggle.checked;
    this.refresh();
  }

  /** Moves made while it is being solved come to one more question, not one each. */
  refresh(): void {
    this.isStale = true;
    if (!this.toggle.checked) this.figure.value = "";
    else if (!this.isAsking) attempt(() => this.catchUp());
  }

  private async catchUp(): Promise<void> {
    this.isAsking = true;
    const slow = setTimeout(() => this.show("…"), 150);
    try {
      while (this.isStale && this.toggle.checked) {
        this.isStale = false;
        const chance = await this.ask();
        if (!this.isStale) this.show(chance);
      }
    } catch (error) {
      if (error instanceof Superseded) return void setTimeout(() => this.refresh());
      this.toggle.checked = false;
      prefer("chance", "");
      this.show("");
      if (!(error instanceof Cancelled)) throw error;
    } finally {
      clearTimeout(slow);
      this.isAsking = false;
    }
  }

  private show(text: string): void {
    this.figure.value = this.toggle.checked ? text : "";
  }
}
