import type { Made } from "../app";
import { download, fileName } from "../files";
import { button, field, toolbar } from "../ui/controls";
import { ask } from "../ui/dialog";
import { type Child, html } from "../ui/dom";
import { patiently } from "../ui/patience";
import { pack } from "./link";
import { pageWith } from "./page";

/** Past this, mail and chat tend to cut a link. */
const LONGEST_FOR_MAIL = 2000;
/** Firefox refuses an address of a million characters. */
const LONGEST_OFFERED = 900_000;

export async function share(
  kind: Made,
  title: string | undefined,
  text: string,
  warning?: string | null,
): Promise<void> {
  const packed = await patiently(`Packing the ${kind}`, pack(kind, text));
  // The path of a file is private, and of no use to anyone else.
  const link = `${isOnDisk() ? "" : location.origin + location.pathname}#${packed}`;
  const done = html("p", { role: "status", class: "faint" });
  const savePage = button("Download the page", { icon: "download", class: "primary" }, async () => {
    if ((await download(fileName(title, "html"), pageWith(packed))) !== "cancelled")
      done.textContent = "Send that file.";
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
    link.length > LONGEST_OFFERED ? [html("p", {}, "It is too large for a link.")] : offer(link, done);
  await ask(
    `Share this ${kind}`,
    [warning && html("p", { class: "bad bold" }, warning), ...asPage, ...asLink, done],
    [],
    "Close",
  );
}

function isOnDisk(): boolean {
  return !location.protocol.startsWith("http");
}

function offer(link: string, done: HTMLElement): Child[] {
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
  const reach = isOnDisk()
    ? "This page is a file of yours, so the link has no address. A friend pastes it into Open in their own copy."
    : "All of it is in the link, and none of it is sent to any server.";
  const tooLong = `At ${link.length.toLocaleString("en")} characters it is too long for mail or chat. Send the page instead.`;
  return [
    field("Or a link", input),
    link.length > LONGEST_FOR_MAIL && html("p", { class: "warning" }, tooLong),
    html("p", { class: "faint" }, reach),
    toolbar("As a link", copy),
  ];
}
