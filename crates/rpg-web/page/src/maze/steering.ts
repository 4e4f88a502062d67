// The three ways of saying up, down, left and right.

import { button } from "../ui/controls";
import { html } from "../ui/dom";

export type Step = "up" | "down" | "left" | "right";

const STEPS: Step[] = ["up", "left", "right", "down"];
const SWIPE_PIXELS = 26;

export function arrowStep(key: string): Step | undefined {
  return STEPS.find((step) => key.toLowerCase() === `arrow${step}`);
}

export function pad(go: (step: Step) => unknown): HTMLElement {
  const key = (step: Step): HTMLElement =>
    button(`Go ${step}`, { icon: step, bare: true, class: step }, () => go(step));
  return html("div", { class: "pad", role: "group", "aria-label": "Move" }, ...STEPS.map(key));
}

/** A finger that keeps going keeps stepping, and can turn corners without lifting. */
export function onSwipe(element: HTMLElement, go: (step: Step) => void): void {
  let from: PointerEvent | undefined;
  let needed = SWIPE_PIXELS;
  element.addEventListener("pointerdown", (event) => {
    [from, needed] = [event, SWIPE_PIXELS];
  });
  element.addEventListener("pointermove", (event) => {
    if (event.buttons === 0 || event.pointerId !== from?.pointerId) return;
    const [across, down] = [event.clientX - from.clientX, event.clientY - from.clientY];
    if (Math.max(Math.abs(across), Math.abs(down)) < needed) return;
    // One flick is one step, so later ones take further.
    [from, needed] = [event, 2.5 * SWIPE_PIXELS];
    if (Math.abs(across) > Math.abs(down)) go(across > 0 ? "right" : "left");
    else go(down > 0 ? "down" : "up");
  });
}
