// The line that a key stands for, in the arena or a dungeon.

import type { Screen } from "../engine/types";
import { isSpokenFor } from "../ui/dom";

const WALKS: Record<string, string> = {
  arrowup: "north",
  arrowdown: "south",
  arrowleft: "west",
  arrowright: "east",
};
/** `u` is undo here, so the stairs have the keys that roguelikes give them. */
export const STAIR_KEYS: Record<string, string> = { up: "<", down: ">" };
const AIDS: Record<string, string> = { h: "hint", u: "undo", "?": "help" };

export function lineOf(event: KeyboardEvent, { view, buttons }: Screen): string | undefined {
  const [key, target] = [event.key.toLowerCase(), event.target as Element];
  if (isSpokenFor(event)) return undefined;
  if (key === "enter") return target.matches("button") ? undefined : "";
  if (view.game === "arena") return buttons.some((each) => each.key === key) ? key : AIDS[key];
  const stairs = Object.keys(STAIR_KEYS).find((way) => STAIR_KEYS[way] === key);
  if (stairs) return stairs;
  return /^[1-9]$/.test(key) ? key : (AIDS[key] ?? (scrolls(target) ? undefined : WALKS[key]));
}

/** The arrows are then the only way to see the rest of it by keyboard. */
function scrolls(element: Element): boolean {
  const overflows = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  return overflows && getComputedStyle(element).overflowY === "auto";
}
