// What a key stands for, in the arena, a dungeon or an encounter.

import type { Action, Scene } from "#rust";
import { isSpokenFor } from "../ui/dom";
import { everyAction } from "./aim";

const WALKS: Record<string, string> = {
  arrowup: "north",
  arrowdown: "south",
  arrowleft: "west",
  arrowright: "east",
};
const AIDS: Record<string, string> = { h: "hint", u: "undo", "?": "help" };

/** With a slash, which keeps it from being taken for a choice's label. */
export function command(words: string): string {
  return `/${words}`;
}

/** A line to send, or the button to press. A number is a line where a question waits for one. */
export function meaningOf(event: KeyboardEvent, scene: Scene, isAsked: boolean): string | Action | undefined {
  const [key, target] = [event.key.toLowerCase(), event.target as Element];
  if (isSpokenFor(event)) return undefined;
  if (key === "enter") return target.matches("button, a") ? undefined : "";
  const action = everyAction(scene).find((each) => each.key === key);
  // As a line, a number has the terminal's guard against a key too many. Only a button has an aim.
  if (/^[1-9]$/.test(key) && (isAsked || !action?.commands[0]?.target)) return key;
  const words = AIDS[key] ?? (scene.map && !scrolls(target) ? WALKS[key] : undefined);
  return action ?? (words && command(words));
}

/** The arrows are then the only way to see the rest of it by keyboard. */
function scrolls(element: Element): boolean {
  const overflows = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  return overflows && element.matches(":focus-visible") && getComputedStyle(element).overflowY === "auto";
}
