// The slider for how often the player errs, which is remembered.

import type { Written } from "#rust";
import { prefer, preference } from "../preference";
import { html } from "../ui/dom";

export class Mistakes {
  private readonly slider = html("input", {
    type: "range",
    min: 0,
    max: 100,
    step: 5,
    value: 0,
    "aria-label": "Mistakes",
  });
  private readonly figure = html("span", { class: "faint" });
  readonly element = html(
    "div",
    { class: "mistakes" },
    html("p", {}, html("b", {}, "Mistakes "), this.figure),
    this.slider,
  );

  constructor(kind: Written, onChange: () => void) {
    this.slider.value = String(Number(preference(`${kind}-mistakes`)) || 0);
    this.label();
    this.slider.addEventListener("input", () => {
      prefer(`${kind}-mistakes`, this.slider.value);
      this.label();
      onChange();
    });
  }

  get share(): number {
    return this.slider.valueAsNumber / 100;
  }

  /** To end a sentence about best play. */
  get proviso(): string {
    return this.share > 0 ? `, if ${this.slider.value}% of choices are mistakes` : "";
  }

  private label(): void {
    this.figure.textContent =
      this.share > 0
        ? `${this.slider.value}% of choices are made at random`
        : "none: every choice is the best";
    this.slider.ariaValueText = `${this.slider.value}%`;
  }
}
