// Files and links that the user brings.

import type { Opened } from "#rust";
import type { App } from "./app";
import { engine, Refused } from "./engine/remote";
import { packedIn } from "./share/dialog";
import { isPacked, LONGEST_LINK, payloadOf, unpack } from "./share/link";
import { field } from "./ui/controls";
import { ask } from "./ui/dialog";
import { html } from "./ui/dom";
import { notify } from "./ui/notices";

export async function askToOpen(app: App): Promise<void> {
  const file = html("input", { type: "file" });
  const link = html("input", { autocomplete: "off", spellcheck: "false" });
  file.addEventListener("change", () => file.closest("dialog")?.close("Open"));
  const content = [
    field("A dungeon, an encounter, a maze, a save or a shared page", file),
    field("Or a link that was shared", link),
  ];
  if (!(await ask("Open", content, ["Open"]))) return;
  if (file.files?.[0]) await openFile(app, file.files[0]);
  else if (link.value.trim()) await openLink(app, link.value.trim().replace(/^[^#]*#/, ""));
}

export async function openFile(app: App, file: File): Promise<void> {
  // A maze has the highest limit, and one byte past it is enough to know.
  const head = file.slice(0, (await engine.fileLimit("maze")) + 1);
  if (file.type === "text/html") {
    const packed = packedIn(new DOMParser().parseFromString(await head.text(), "text/html").documentElement);
    if (!isPacked(packed)) throw new Refused(`${file.name} is a web page with no game shared in it.`);
    return openPacked(app, packed, "page");
  }
  const opened = await engine.openFile(new Uint8Array(await head.arrayBuffer()), file.name);
  await offer(app, opened, file.name);
}

export async function openLink(app: App, fragment: string): Promise<void> {
  if (!isPacked(fragment)) throw new Refused("That is not a link to a dungeon, an encounter or a maze.");
  if (fragment.length > LONGEST_LINK)
    throw new Refused("This link is longer than the limit of 2 million characters.");
  await openPacked(app, fragment, "link");
}

/** What is sound is played at once. */
export async function openPacked(app: App, packed: string, from: "link" | "page"): Promise<void> {
  const opened = await engine.openFile(await unpack(packed), "What was shared");
  if (opened.kind === "save" || !opened.is_playable) return offer(app, opened, "What was shared");
  // The end of it holds the file's checksum and length.
  await app.play(opened.kind, opened.text, `${from}:${payloadOf(packed).slice(-24)}`);
  if (opened.notes[0]) notify(opened.notes[0]);
}

async function offer(
  app: App,
  { kind, text, title, notes, is_playable }: Opened,
  name: string,
): Promise<void> {
  if (kind === "save") return app.resume(text);
  const about = is_playable
    ? `${name} is ${kind === "encounter" ? "an" : "a"} ${kind}.`
    : `${name} cannot be played until it is mended.`;
  const listed =
    notes.length > 0 && html("ul", { class: "faults" }, ...notes.map((note) => html("li", {}, note)));
  const choice = await ask(title, [html("p", {}, about), listed], is_playable ? ["Play", "Edit"] : ["Edit"]);
  if (choice === "Play") await app.play(kind, text, "");
  if (choice === "Edit") await app.edit(kind, text);
}
