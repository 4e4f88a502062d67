// Telling the user what went wrong, or right, wherever they are on the page.

import { render, type VNode } from "preact";
import { Cancelled, Refused } from "../engine/remote";
import { focusPage, html } from "./dom";
import { Icon } from "./icons";

const SECONDS_SHOWN = { news: 6, done: 3 };

interface Notice {
  message: string;
  kind: "news" | "done" | "refusal" | "fault";
}

export const notices = html("div", { class: "notices", "aria-live": "polite" });
let shown: Notice[] = [];

function show(all: Notice[]): void {
  shown = all;
  render(all.map(drawn), notices);
}

function remove(notice: Notice): void {
  show(shown.filter((each) => each !== notice));
}

/** A notice is its own key, so that the same words are read out again. */
function drawn(notice: Notice): VNode {
  const dismiss = (): void => {
    remove(notice);
    focusPage();
  };
  return (
    <div key={notice} class={`notice ${notice.kind}`}>
      <p>{notice.message}</p>
      <button type="button" class="quiet" aria-label="Dismiss" onClick={dismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}

// News and refusals are over once the user does something else, so that they hide nothing of what follows.
for (const type of ["pointerdown", "keydown"]) {
  const moveOn = (event: Event): void => {
    const isLooking = event instanceof KeyboardEvent && (event.repeat || /^(Tab|Shift)$/.test(event.key));
    if (!isLooking && !event.composedPath().includes(notices))
      show(shown.filter(({ kind }) => kind !== "refusal" && kind !== "news"));
  };
  addEventListener(type, moveOn, { capture: true });
}

/** News goes by itself. A fault stays until it is dismissed, or another takes its place. */
export function notify(message: string, kind: Notice["kind"] = "news"): void {
  const notice = { message, kind };
  show([...shown.filter((old) => old.kind !== kind), notice]);
  if (kind === "news" || kind === "done") setTimeout(() => remove(notice), SECONDS_SHOWN[kind] * 1000);
}

/** Says that something worked, in place of whatever had gone wrong before. */
export function notifyDone(message: string): void {
  show([]);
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
