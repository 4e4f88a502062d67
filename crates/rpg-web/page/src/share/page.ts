// A copy of the page with a game in it.

const SHARED = 'meta[name="shared"]';

/** The page as it arrived, before anything was drawn on it. */
const original = document.documentElement.cloneNode(true) as HTMLElement;

/** What a copy of the page has built in, as a link's fragment; empty if nothing. */
export function packedIn(page: HTMLElement): string {
  return page.querySelector(SHARED)?.getAttribute("content") ?? "";
}

export const builtIn: string = packedIn(original);

/** The content goes in packed, so no text of it can be taken for markup. */
export function pageWith(packed: string): string {
  original.querySelector(SHARED)?.setAttribute("content", packed);
  return `<!doctype html>\n${original.outerHTML}`;
}
