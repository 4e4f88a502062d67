import { type Child, html } from "./dom";

let opened = 0;

/** Resolves to the choice that was made, or to nothing for Cancel or Escape. The first is what Enter picks. */
export function ask<const C extends string>(
  title: string,
  content: Child[],
  choices: C[],
  cancel = "Cancel",
): Promise<C | undefined> {
  const id = `dialog-${++opened}`;
  const buttons = choices.map((value, at) => html("button", { value, class: at === 0 && "primary" }, value));
  const leave = html("button", { value: "", formnovalidate: true }, cancel);
  const form = html("form", { method: "dialog" }, html("h2", { id }, title), ...content);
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
