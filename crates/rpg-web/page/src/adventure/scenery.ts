// Where the hero is, and who and what is there.

import type { ArenaView, DungeonView, Fighter, Item, Monster } from "../engine/types";
import { type Child, html, prefersStillness, replace } from "../ui/dom";
import { icon } from "../ui/icons";

const MOST_SHOWN = 7;

interface Card {
  /** The same for one fighter from turn to turn, so that a change of health can be shown. */
  key: string;
  name: string;
  role: "hero" | "monster" | "monster engaged";
  fighter: Fighter;
  lines: Child[];
}

export class Scenery {
  readonly element = html("section", { class: "panel scenery", tabindex: 0, "aria-label": "Here" });
  private healths = new Map<string, number>();

  /** `isNext` is whether this follows from what was last shown. */
  show(view: ArenaView | DungeonView, isNext: boolean): void {
    if (!isNext) this.healths.clear();
    const cards = view.game === "arena" ? arenaCards(view) : dungeonCards(view);
    const fighters = html("ul", { class: "fighters" }, ...cards.map((card) => this.card(card)));
    this.healths = new Map(cards.map(({ key, fighter }) => [key, fighter.health]));
    replace(this.element, view.game === "arena" ? inArena(view, fighters) : inDungeon(view, fighters));
    this.element.scrollTop = 0;
  }

  private card({ key, name, role, fighter, lines }: Card): HTMLElement {
    const { health, max_health: most, attack, defense } = fighter;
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
      "aria-label": role === "hero" ? "Your health" : `Health of ${name}`,
      "aria-valuenow": health,
      "aria-valuemax": most,
    };
    return html(
      "li",
      { class: `fighter ${role}` },
      html("h3", {}, html("span", { class: "medal" }, icon(role === "hero" ? "shield" : "skull")), name),
      html("div", { class: "bar", ...meter, "aria-valuemin": 0 }, bar),
      html("p", { class: "health" }, `${health} / ${most} HP`),
      html("p", { class: "faint" }, `Attack ${attack}${defense > 0 ? `, defense\u00a0${defense}` : ""}`),
      ...lines,
      health !== before &&
        html("span", { class: `change ${health > before ? "good" : "bad"}`, "aria-hidden": "true" }, change),
    );
  }
}

function line(kind: string, text: string | false | null): Child {
  return text && html("p", { class: kind }, text);
}

function arenaCards({ hero, monster, gold, kills }: ArenaView): Card[] {
  return [
    {
      key: "hero",
      name: "You",
      role: "hero",
      fighter: hero,
      lines: [line("key", `${hero.magic} MP`), line("gold", `${gold} gold`)],
    },
    {
      key: JSON.stringify([monster.name, kills]),
      name: monster.name,
      role: "monster engaged",
      fighter: monster,
      lines: [],
    },
  ];
}

function inArena({ monster, kills }: ArenaView, fighters: HTMLElement): Child[] {
  const slain = kills.filter(({ count }) => count > 0).map(({ monster, count }) => `${monster} × ${count}`);
  return [
    html("h2", { class: "place" }, `You face the ${monster.name}`),
    line("prose", slain.length > 0 ? `Defeated: ${slain.join(", ")}.` : "Defeat the Dragon to win."),
    fighters,
  ];
}

function dungeonCards({ hero, room, battle }: DungeonView): Card[] {
  const stock = `Heals ${hero.heals}${hero.escapes > 0 ? `, escapes ${hero.escapes}` : ""}`;
  const poison = (amount: number): Child => line("poison bold", amount > 0 && `Poison ${amount}`);
  const card = (monster: Monster): Card => ({
    key: `${monster.id} ${room.id}`,
    name: monster.label,
    role: monster.id === battle?.id ? "monster engaged" : "monster",
    fighter: monster,
    lines: [
      line("", monster.ability),
      poison(monster.poison),
      line("warning bold", monster.announced && `Next move: ${monster.announced}`),
      line("prose", !battle && monster.description),
    ],
  });
  // First, so that a crowd cannot push it out of sight.
  const engaged = ({ id }: Monster): number => Number(id === battle?.id);
  const shown = room.monsters.toSorted((one, other) => engaged(other) - engaged(one)).slice(0, MOST_SHOWN);
  return [
    {
      key: "hero",
      name: "You",
      role: "hero",
      fighter: hero,
      lines: [line("key", stock), poison(hero.poison)],
    },
    ...shown.map(card),
  ];
}

export function worthOf({ health, attack, defense, use }: Item): string {
  const boosts = Object.entries({ health, attack, defense }).filter(([, boost]) => boost > 0);
  return [...boosts.map(([stat, boost]) => `+${boost} ${stat}`), ...(use ? [use] : [])].join(", ");
}

function inDungeon({ room, battle }: DungeonView, fighters: HTMLElement): Child[] {
  const [others, items] = [
    room.monsters.length - MOST_SHOWN,
    room.items.slice(0, MOST_SHOWN).map(({ label }) => label),
  ];
  const more = room.items.length > MOST_SHOWN ? `, and ${room.items.length - MOST_SHOWN} more` : "";
  return [
    html("h2", { class: "place" }, room.name),
    line(battle ? "prose aside" : "prose", room.description),
    fighters,
    line("bad", others > 0 && `And ${others} more.`),
    line("gold", items.length > 0 && `Lying here: ${items.join(", ")}${more}.`),
  ];
}
