import { type ComponentChildren, render } from "preact";
import { type Child, html } from "./dom";

let opened = 0;

export function isAsking(): boolean {
  return document.querySelector("dialog[open]") !== null;
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Resolves to the choice that was made, or to nothing for Cancel, Escape or a second dialog. Enter picks the first. */
export function ask<const C extends string>(
  title: string,
  content: Child[],
  choices: C[],
  cancel = "Cancel",
): Promise<C | undefined> {
  if (isAsking()) return Promise.resolve(undefined);
  const id = `dialog-${++opened}`;
  const buttons = choices.map((value, at) => html("button", { value, class: at === 0 && "primary" }, value));
  const leave = html("button", { value: "", formnovalidate: true }, cancel);
  // With nothing to choose it is for reading, from the top.
  const heading = html("h2", { id, tabindex: -1, autofocus: choices.length === 0 }, title);
  const form = html("form", { method: "dialog" }, heading, ...content);
  form.append(html("div", { class: "toolbar choices" }, ...buttons, leave));
  const dialog = html("dialog", { "aria-labelledby": id }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(choices.find((choice) => choice === dialog.returnValue));
    });
  });
}

/** A dialog with nothing to answer. */
export async function display(title: string, content: ComponentChildren, close = "Close"): Promise<void> {
  const holder = html("div", { class: "mounted" });
  render(content, holder);
  await ask(title, [holder], [], close);
  render(null, holder);
}
