// Telling the user what went wrong, or right, wherever they are on the page.

import { Cancelled, Refused } from "../engine/remote";
import { focusPage, html, replace } from "./dom";
import { icon } from "./icons";

const SECONDS_SHOWN = { news: 6, done: 3 };

export const notices = html("div", { class: "notices", "aria-live": "polite" });

// What was refused is over once the user does something else.
for (const type of ["pointerdown", "keydown"]) {
  const moveOn = (event: Event): void => {
    const isLooking = event instanceof KeyboardEvent && (event.repeat || /^(Tab|Shift)$/.test(event.key));
    if (!isLooking && !event.composedPath().includes(notices)) notices.querySelector(".refusal")?.remove();
  };
  addEventListener(type, moveOn, { capture: true });
}

/** News goes by itself. A fault stays until it is dismissed, or another takes its place. */
export function notify(message: string, kind: "news" | "done" | "refusal" | "fault" = "news"): void {
  const dismiss = html("button", { type: "button", class: "quiet", "aria-label": "Dismiss" }, icon("close"));
  const notice = html("div", { class: `notice ${kind}` }, html("p", {}, message), dismiss);
  dismiss.addEventListener("click", () => {
    notice.remove();
    focusPage();
  });
  replace(notices, [...[...notices.children].filter((old) => !old.classList.contains(kind)), notice]);
  if (kind === "news" || kind === "done") setTimeout(() => notice.remove(), SECONDS_SHOWN[kind] * 1000);
}

/** Says that something worked, in place of whatever had gone wrong before. */
export function notifyDone(message: string): void {
  notices.replaceChildren();
  notify(message, "done");
}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /[.?!]$/.test(message) ? message : `${message}.`;
}

/** Runs what the user asked for. Any failure becomes a notice. */
export function attempt(action: () => unknown): void {
  (async () => action())().catch((error: unknown) => {
    if (!(error instanceof Cancelled))
      notify(messageOf(error), error instanceof Refused ? "refusal" : "fault");
  });
}
