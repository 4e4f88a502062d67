import { isAsking } from "./dialog";
import { html } from "./dom";

/** A wait that is over sooner shows nothing. */
const QUIET_MILLISECONDS = 250;

/** Waits for what a dialog needs. A long wait covers the page, so that the dialog appears under no finger. */
export async function patiently<R>(label: string, job: Promise<R>): Promise<R> {
  const cover = html(
    "dialog",
    { class: "patience", "aria-label": label },
    html("div", { class: "work" }, html("progress", { "aria-label": "Working" }), html("p", {}, `${label}…`)),
  );
  const timer = setTimeout(() => {
    if (!isAsking()) document.body.appendChild(cover).showModal();
  }, QUIET_MILLISECONDS);
  try {
    return await job;
  } finally {
    clearTimeout(timer);
    cover.close();
    cover.remove();
  }
}

/** A call while the job is under way shares it. Otherwise a double click's second job could end after its dialog has. */
export function oneAtATime<R>(job: () => Promise<R>): () => Promise<R> {
  let underWay: Promise<R> | undefined;
  return () => {
    underWay ??= job().finally(() => {
      underWay = undefined;
    });
    return underWay;
  };
}
