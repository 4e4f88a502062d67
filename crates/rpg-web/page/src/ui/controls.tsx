import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Child, html } from "./dom";
import { Icon, icon } from "./icons";
import { attempt } from "./notices";

interface Look {
  icon?: Icon | undefined;
  /** The key that does the same. */
  key?: string | undefined;
  class?: string;
  /** Whether the label is only for screen readers and the pointer's tip. */
  bare?: boolean;
}

export function button(label: string, look: Look, action: (click: MouseEvent) => unknown): HTMLButtonElement {
  const name = look.bare ? label : undefined;
  const element = html(
    "button",
    { type: "button", class: look.class, "aria-label": name, title: name, "aria-keyshortcuts": look.key },
    look.icon && icon(look.icon),
    !look.bare && html("span", {}, label),
    look.key && html("kbd", { "aria-hidden": "true" }, look.key),
  );
  element.addEventListener("click", (click) => attempt(() => action(click)));
  return element;
}

interface ButtonProps extends Omit<Look, "key"> {
  label: string;
  /** The key that does the same. */
  shortcut?: string;
  /** It keeps the focus, as a `disabled` button would not. */
  isOff?: boolean;
  onPress(click: MouseEvent): unknown;
}

export function Button({ label, isOff, onPress, ...look }: ButtonProps): VNode {
  const name = look.bare ? label : undefined;
  return (
    <button
      type="button"
      class={look.class}
      aria-label={name}
      title={name}
      aria-keyshortcuts={look.shortcut}
      aria-disabled={isOff}
      onClick={(click) => isOff || attempt(() => onPress(click))}
    >
      {look.icon && <Icon name={look.icon} />}
      {!look.bare && <span>{label}</span>}
      {look.shortcut && <Shortcut name={look.shortcut} />}
    </button>
  );
}

export function Shortcut({ name }: { name: string }): VNode {
  // biome-ignore lint/a11y/noAriaHiddenOnFocusable: it takes no focus, and its button has `aria-keyshortcuts`
  return <kbd aria-hidden="true">{name}</kbd>;
}

/** An element that draws itself, such as the map. */
export function Mounted({ node }: { node: Node }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(node), [node]);
  return <div ref={holder} class="mounted" />;
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

export function numberInput(value: number, min: number, max: number): HTMLInputElement {
  return html("input", { type: "number", value, min, max, required: true });
}

export function select(options: string[]): HTMLSelectElement {
  return html("select", {}, ...options.map((label) => html("option", {}, label)));
}

export function seedInput(): HTMLInputElement {
  return html("input", {
    inputmode: "numeric",
    pattern: " *[0-9]{0,20} *",
    title: "A whole number",
    placeholder: "any",
    autocomplete: "off",
  });
}

/** As text, since a number cannot hold 64 bits. */
export function seedOf(typed = ""): string {
  return typed.trim() || String(crypto.getRandomValues(new BigUint64Array(1))[0]);
}

/** A line to type commands on. */
export function commandLine(send: (line: string) => unknown): HTMLFormElement {
  const input = html("input", {
    "aria-label": "Command",
    placeholder: "Type a command",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  const form = html("form", { class: "command" }, input, html("button", {}, "Send"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const line = input.value;
    input.value = "";
    attempt(() => send(line));
  });
  return form;
}

export function toolbar(label: string, ...controls: Child[]): HTMLElement {
  return html("div", { class: "toolbar", role: "group", "aria-label": label }, ...controls);
}

export function zoomButtons(view: { zoom(by: number): void }): HTMLElement[] {
  return [
    button("Zoom out", { icon: "minus", bare: true }, () => view.zoom(1 / 1.4)),
    button("Zoom in", { icon: "plus", bare: true }, () => view.zoom(1.4)),
  ];
}

export function panel(title: string, name: string, ...content: Child[]): HTMLElement {
  return html("section", { class: `panel ${name}` }, html("h2", {}, title), ...content);
}
