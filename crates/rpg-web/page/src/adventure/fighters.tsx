// Both sides and how they fare. A tap on a card aims at it.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card, Scene } from "#rust";
import { Icon } from "../ui/icons";
import type { Aim } from "./aim";

const MOST_SHOWN = 200;
/** What one column holds on the smallest phone. */
const [MOST_CARDS, MOST_LINES] = [5, 8];

export interface Aiming {
  aim: Aim;
  onAim(key: string): void;
}

function isHorde(cards: Card[]): boolean {
  const lines = cards.map(
    ({ notes, announced }) => 1 + Number(notes.length > 0) + Number(announced !== null),
  );
  return cards.length > MOST_CARDS || lines.reduce((sum, each) => sum + each, 0) > MOST_LINES;
}

/** A horde may scroll, so its announcements are gathered below it. */
export function Fighters({ scene: { party, foes }, ...aiming }: Aiming & { scene: Scene }): VNode {
  const next = isHorde(foes) ? new Set(foes.flatMap(({ announced }) => announced ?? [])) : [];
  const announcement = (move: string): string => {
    const names = foes.filter(({ announced }) => announced === move).map(({ name }) => name);
    return `${move} (${names.length > 3 ? `${names.length} foes` : names.join(", ")})`;
  };
  const gathered = [...next].map(announcement).join("; ");
  return (
    <>
      <div class="fighters">
        <Side name="party" cards={party} {...aiming} />
        {foes.length > 0 && <Side name="foes" cards={foes} {...aiming} />}
      </div>
      {gathered && <p class="announced warning">Next: {gathered}</p>}
      {foes.length > MOST_SHOWN && <p class="bad">And {foes.length - MOST_SHOWN} more.</p>}
    </>
  );
}

function Side({ name, cards, ...aiming }: Aiming & { name: "party" | "foes"; cards: Card[] }): VNode {
  const list = useRef<HTMLUListElement>(null);
  const [active, isMany] = [cards.find((card) => card.is_active)?.key, isHorde(cards)];
  // Only its own list scrolls, so that the page stays where it is.
  useLayoutEffect(() => {
    const card = list.current?.querySelector<HTMLElement>(".active");
    if (!card || !list.current) return;
    list.current.scrollTop = card.offsetTop - Math.max(0, list.current.clientHeight - card.offsetHeight);
  }, [active, cards]);
  return (
    <ul ref={list} class={isMany ? `${name} horde` : name}>
      {cards.slice(0, MOST_SHOWN).map((card) => (
        <Fighter key={card.key} card={card} isFoe={name === "foes"} isOfMany={isMany} {...aiming} />
      ))}
    </ul>
  );
}

function Fighter(props: Aiming & { card: Card; isFoe: boolean; isOfMany: boolean }): VNode {
  const { key, name, health, max_health: most, is_active, announced, notes, details } = props.card;
  const isAimedAt = props.aim.isAt(key);
  const change = useChange(health);
  const share = health > 0 ? Math.max(2, Math.min(100, (100 * health) / most)) : 0;
  const classes = [
    "fighter",
    is_active && "active",
    health === 0 && "fallen",
    announced !== null && "looming",
  ];
  return (
    <li class={classes.filter(Boolean).join(" ")}>
      <h3 title={name}>
        <span class="medal">
          <Icon name={props.isFoe ? "skull" : "shield"} />
        </span>
        <span class="name">{name}</span>
      </h3>
      <div class="bar" aria-hidden="true">
        <div class={share < 25 ? "bad" : share < 50 ? "gold" : "good"} style={{ width: `${share}%` }} />
      </div>
      <p class="health">
        {health}
        <span class="most">/{most}</span>
      </p>
      {announced !== null && !props.isOfMany && <p class="note announced warning">Next: {announced}</p>}
      {notes.length > 0 && (
        <p class="note">
          {notes.map(({ tone, text }, at) => (
            <span key={text} class={tone}>
              {at > 0 ? `, ${text}` : text}
            </span>
          ))}
        </p>
      )}
      {details.map((text) => (
        <p key={text} class="faint detail">
          {text}
        </p>
      ))}
      {change !== 0 && (
        <span key={health} class={change > 0 ? "change good" : "change bad"} aria-hidden="true">
          {change > 0 ? `+${change}` : `−${-change}`}
        </span>
      )}
      {isAimedAt !== undefined && (
        <button
          type="button"
          class="target"
          aria-label={`Aim at ${name}`}
          aria-pressed={isAimedAt}
          onClick={() => props.onAim(key)}
        >
          <Icon name="aim" />
        </button>
      )}
    </li>
  );
}

/** By how much a figure last changed. */
function useChange(figure: number): number {
  const last = useRef({ figure, change: 0 });
  if (last.current.figure !== figure) last.current = { figure, change: figure - last.current.figure };
  return last.current.change;
}
