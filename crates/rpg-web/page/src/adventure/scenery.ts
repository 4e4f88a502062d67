// Who is here and how they fare. A tap on one of them aims at them.

import type { Card, Note, Scene } from "#rust";
import { type Child, html, prefersStillness, replace } from "../ui/dom";
import { icon } from "../ui/icons";

const MOST_SHOWN = 200;
/** With more than this on a side, cards are drawn small. */
const ROOMY = 2;

export class Scenery {
  readonly element = html("section", { class: "panel scenery", tabindex: 0, "aria-label": "Here" });
  private healths = new Map<string, number>();
  private targets = new Map<string, HTMLButtonElement>();
  private readonly tip = html("span", { class: "faint tip" }, "Tap a card to aim");

  constructor(private readonly onAim: (key: string) => void) {}

  /** `isNext` is whether this follows from what was last shown. `outcome` takes the place of the heading. */
  show({ place, prose, party, foes, notes }: Scene, isNext: boolean, outcome: Child): void {
    if (!isNext) this.healths.clear();
    this.targets.clear();
    const side = (cards: Card[], name: "party" | "foes"): Child =>
      cards.length > 0 &&
      html("ul", { class: name }, ...cards.slice(0, MOST_SHOWN).map((card) => this.card(card, name)));
    const wasAt = this.element.querySelector(".place")?.textContent;
    replace(this.element, [
      outcome || html("div", { class: "heading" }, html("h2", { class: "place" }, place), this.tip),
      html("div", { class: "fighters" }, side(party, "party"), side(foes, "foes")),
      foes.length > MOST_SHOWN && html("p", { class: "bad" }, `And ${foes.length - MOST_SHOWN} more.`),
      ...notes.map(note),
      prose && html("p", { class: "prose" }, prose),
    ]);
    this.healths = new Map([...party, ...foes].map(({ key, health }) => [key, health]));
    this.element.classList.toggle("crowded", Math.max(party.length, foes.length) > ROOMY);
    if (outcome || wasAt !== place) this.element.scrollTop = 0;
    for (const card of [".party .active", ".foes :is(.active, :has(.warning))"])
      this.reveal(this.element.querySelector(card));
  }

  /** Which cards can be aimed at, and whether each is. */
  mark(choices: Map<string, boolean>): void {
    this.tip.hidden = choices.size === 0;
    for (const [key, target] of this.targets) {
      target.hidden = !choices.has(key);
      target.ariaPressed = String(choices.get(key) === true);
    }
  }

  /** In its own list, so that the rest of the scene stays. */
  private reveal(card: HTMLElement | null): void {
    const list = card?.parentElement;
    if (card && list) list.scrollTop = card.offsetTop + card.offsetHeight - list.clientHeight;
  }

  private card(
    { key, name, health, max_health: most, is_active, notes, details }: Card,
    side: "party" | "foes",
  ): HTMLElement {
    const before = this.healths.get(key) ?? health;
    const width = (points: number): string =>
      `${points > 0 ? Math.max(2, Math.min(100, (100 * points) / most)) : 0}%`;
    const tone = health * 4 < most ? "bad" : health * 2 < most ? "gold" : "good";
    const bar = html("div", { class: tone, style: `width: ${width(health)}` });
    if (!prefersStillness())
      bar.animate({ width: [width(before), width(health)] }, { duration: 400, easing: "ease-out" });
    const change = health > before ? `+${health - before}` : `−${before - health}`;
    const meter = {
      role: "meter",
      "aria-label": `Health: ${name}`,
      "aria-valuenow": health,
      "aria-valuemin": 0,
      "aria-valuemax": most,
    };
    const target = html(
      "button",
      { type: "button", class: "target", "aria-label": `Aim at ${name}` },
      icon("aim"),
    );
    target.addEventListener("click", () => this.onAim(key));
    this.targets.set(key, target);
    return html(
      "li",
      { class: ["fighter", is_active && "active", health === 0 && "fallen"].filter(Boolean).join(" ") },
      html(
        "h3",
        { title: name },
        html("span", { class: "medal" }, icon(side === "party" ? "shield" : "skull")),
        html("span", { class: "name" }, name),
      ),
      html("div", { class: "bar", ...meter }, bar),
      html("p", { class: "health" }, `${health}/${most}`),
      ...notes.map(note),
      ...details.map((text) => html("p", { class: "faint detail" }, text)),
      health !== before &&
        html("span", { class: `change ${health > before ? "good" : "bad"}`, "aria-hidden": "true" }, change),
      target,
    );
  }
}

function note({ tone, text }: Note): HTMLElement {
  return html("p", { class: `note ${tone}` }, text);
}
