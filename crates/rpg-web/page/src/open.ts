// Files and links that the user brings.

import type { Opened } from "#rust";
import type { App } from "./app";
import { engine, Refused } from "./engine/remote";
import { fragmentIn, isPacked, LONGEST_LINK, unpack } from "./share/link";
import { packedIn } from "./share/page";
import { field } from "./ui/controls";
import { ask } from "./ui/dialog";
import { html } from "./ui/dom";
import { notify } from "./ui/notices";
import { patiently } from "./ui/patience";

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
  else if (link.value.trim()) await openLink(app, fragmentIn(link.value.trim()));
}

export async function openFile(app: App, file: File): Promise<void> {
  const found = await patiently(`Opening ${file.name}`, read(file));
  if (typeof found === "string") await openPacked(app, found, "page");
  else await offer(app, found, file.name);
}

/** Of a shared page, what is packed in it. */
async function read(file: File): Promise<Opened | string> {
  // A maze has the highest limit, and one byte past it is enough to know.
  const head = file.slice(0, (await engine.fileLimit("maze")) + 1);
  if (file.type !== "text/html") return engine.openFile(new Uint8Array(await head.arrayBuffer()), file.name);
  const packed = packedIn(new DOMParser().parseFromString(await head.text(), "text/html").documentElement);
  if (!isPacked(packed)) throw new Refused(`${file.name} is a web page with no game shared in it.`);
  return packed;
}

export async function openLink(app: App, fragment: string): Promise<void> {
  if (!isPacked(fragment)) throw new Refused("That is not a link to a dungeon, an encounter or a maze.");
  if (fragment.length > LONGEST_LINK)
    throw new Refused("This link is longer than the limit of 2 million characters.");
  await openPacked(app, fragment, "link");
}

/** What is sound is played at once. A link may be the only copy, so one that is not opened is kept for later. */
export async function openPacked(app: App, packed: string, from: "link" | "page"): Promise<void> {
  const name = "What was shared";
  const unpacking = unpack(packed).then(async ({ file, checksum }) => ({
    opened: await engine.openFile(file, name),
    source: `${from}:${checksum}` as const,
  }));
  const { opened, source } = await patiently("Opening what was shared", unpacking);
  const { kind, text, notes, is_playable } = opened;
  if (kind === "save") return void (await app.resume(text));
  const isLink = from === "link";
  const isBegun = await (is_playable ? app.play(kind, text, source) : offer(app, opened, name, isLink));
  if (isBegun && is_playable && notes[0]) notify(notes[0]);
  if (!isBegun && isLink) await app.keepForLater({ kind, text, source, use: is_playable ? "play" : "edit" });
}

/** Resolves to whether it was opened. */
async function offer(app: App, opened: Opened, name: string, unsaved = false): Promise<boolean> {
  const { kind, text, title, notes, is_playable } = opened;
  if (kind === "save") return app.resume(text);
  const about = is_playable
    ? `${name} is ${kind === "encounter" ? "an" : "a"} ${kind}.`
    : `${name} cannot be played until it is mended.`;
  const listed =
    notes.length > 0 && html("ul", { class: "faults" }, ...notes.map((note) => html("li", {}, note)));
  const choice = await ask(title, [html("p", {}, about), listed], is_playable ? ["Play", "Edit"] : ["Edit"]);
  if (choice === "Play") return app.play(kind, text, "");
  return choice === "Edit" && app.edit(kind, text, unsaved);
}
