// Building elements. Text only ever becomes a text node or an attribute's value, never markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  return replace(element, children);
}

export function replace<E extends Element>(element: E, children: Child[]): E {
  const all = document.createDocumentFragment();
  for (const child of children) if (child) all.append(child);
  element.replaceChildren(all);
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Whether a key is the browser's, or is being typed into a field. */
export function isSpokenFor(event: KeyboardEvent): boolean {
  const isTyped =
    event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
  return isTyped || event.ctrlKey || event.metaKey || event.altKey;
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function focusPage(): void {
  document.querySelector<HTMLElement>(".page")?.focus({ preventScroll: true });
}
