// The line that a key stands for, in the arena or a dungeon.

import type { Screen } from "../engine/types";
import { isSpokenFor } from "../ui/dom";

const WALKS: Record<string, string> = {
  arrowup: "north",
  arrowdown: "south",
  arrowleft: "west",
  arrowright: "east",
};
const AIDS: Record<string, string> = { h: "hint", u: "undo", "?": "help" };

export function lineOf(event: KeyboardEvent, { view, buttons }: Screen): string | undefined {
  const [key, target] = [event.key.toLowerCase(), event.target as Element];
  if (isSpokenFor(event)) return undefined;
  if (key === "enter") return target.matches("button") ? undefined : "";
  if (view.game === "arena") return buttons.some((each) => each.key === key) ? key : AIDS[key];
  return /^[1-9]$/.test(key) ? key : (AIDS[key] ?? (scrolls(target) ? undefined : WALKS[key]));
}

/** The arrows are then the only way to see the rest of it by keyboard. */
function scrolls(element: Element): boolean {
  const overflows = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  return overflows && getComputedStyle(element).overflowY === "auto";
}
