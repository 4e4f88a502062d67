import type { Made } from "../app";
import { download, fileName } from "../files";
import { button, field, toolbar } from "../ui/controls";
import { ask } from "../ui/dialog";
import { html } from "../ui/dom";
import { LONGEST_LINK, pack } from "./link";

const SHARED = 'meta[name="shared"]';

/** The page as it arrived, before anything was drawn on it. */
const original = document.documentElement.cloneNode(true) as HTMLElement;

/** What this copy of the page has built in, as a link's fragment; empty if nothing. */
export const builtIn: string = original.querySelector(SHARED)?.getAttribute("content") ?? "";

/** The content goes in packed, so no text of it can be taken for markup. */
function pageWith(packed: string): string {
  original.querySelector(SHARED)?.setAttribute("content", packed);
  return `<!doctype html>\n${original.outerHTML}`;
}

export async function share(kind: Made, title: string, text: string): Promise<void> {
  const packed = await pack(kind, text);
  const link = `${location.href.split("#")[0]}#${packed}`;
  const done = html("p", { role: "status", class: "faint" });
  const savePage = button("Download the page", { icon: "download", class: "primary" }, () => {
    download(fileName(title, "html"), pageWith(packed));
    done.textContent = "Downloaded. Send that file.";
  });
  const asPage = [
    html(
      "p",
      {},
      `One file with the games and this ${kind} in it. A friend opens it and plays, even offline.`,
    ),
    toolbar("As a page", savePage),
  ];
  const asLink =
    link.length > LONGEST_LINK ? [html("p", {}, "It is too large for a link.")] : offer(link, done);
  await ask(`Share this ${kind}`, [...asPage, ...asLink, done], [], "Close");
}

function offer(link: string, done: HTMLElement): HTMLElement[] {
  const input = html("input", { readonly: true, value: link });
  const copy = button("Copy the link", { icon: "share" }, async () => {
    input.select();
    try {
      await navigator.clipboard.writeText(link);
      done.textContent = "Copied.";
    } catch {
      done.textContent = "The browser would not copy it. It is selected: copy it yourself.";
    }
  });
  const reach =
    location.protocol === "file:"
      ? "This page is a file of yours, so a friend pastes the link into Open in their own copy."
      : "All of it is in the link, and none of it is sent to any server.";
  return [field("Or a link", input), html("p", { class: "faint" }, reach), toolbar("As a link", copy)];
}
