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

/** Whether work that is in no file may be replaced. `download` puts it in one. */
export async function mayReplace(what: string, download: () => unknown): Promise<boolean> {
  const why = html("p", {}, `${what} is kept only in this browser. It would be lost.`);
  const choice = await ask("Replace it?", [why], ["Download it first", "Replace it"], "Keep it");
  if (choice === "Download it first") await download();
  return choice !== undefined;
}
