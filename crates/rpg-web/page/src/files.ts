// Handing files to the user.

import { fileSave } from "browser-fs-access";
import filenamify from "filenamify/browser";
import { Cancelled, type Engine, engine, Refused } from "./engine/remote";
import { messageOf, notifyDone } from "./ui/notices";
import { Work } from "./ui/work";

/** Some browsers only start a download, and never say whether it was cancelled. Then a file is just "sent". */
export type Saving = "saved" | "sent" | "cancelled";

/** A file's text, or how to make it. */
type Content = string | ((solver: Engine) => Promise<string>);

const TYPE = "application/octet-stream";
/** A browser offers to save a file only for five seconds after a click. */
const TITLE_MILLISECONDS = 3000;

const making = new Work();
let inHand: string | undefined;

/** Asks where to put the file at once, and makes it meanwhile. Says when it is saved. */
export async function download(fileName: string, content: Content): Promise<Saving> {
  const name = filenamify(fileName);
  if (inHand === name) return "cancelled";
  if (inHand) throw new Refused(`${inHand} is still being made. Wait for it, or cancel it.`);
  inHand = name;
  const text = typeof content === "string" ? Promise.resolve(content) : making.run(`Making ${name}`, content);
  const blob = text.then((text) => new Blob([text], { type: TYPE }));
  // Nothing waits for it until a place is picked, and none may be.
  blob.catch(() => undefined);
  let picked: string | undefined;
  try {
    const options = {
      fileName: name,
      mimeTypes: [TYPE],
      extensions: [...(name.match(/\.[a-z]{1,8}$/i) ?? [])],
    };
    await fileSave(blob, options, null, false, (handle) => {
      picked = handle?.name;
    });
    notifyDone(picked ? `Saved ${picked}.` : `Sent ${name} to your downloads.`);
    return picked ? "saved" : "sent";
  } catch (error) {
    if (picked) {
      const why = error instanceof Cancelled ? "It was cancelled." : messageOf(error);
      throw new Error(`Nothing was written to ${picked}. ${why}`);
    }
    if (error instanceof DOMException && error.name === "AbortError") return "cancelled";
    throw error;
  } finally {
    making.cancel();
    inHand = undefined;
  }
}

/** A file's name for anyone's title. */
export function fileName(title: string | undefined, ending: string): string {
  const words = title?.toLowerCase().trim().replace(/\s+/g, "-") || "untitled";
  return filenamify(`${words}.${ending}`, { replacement: "-", maxLength: 64 });
}

/** A file's name for a dungeon or an encounter. It does without the title, sooner than wait for a busy engine. */
export async function fileNameOf(text: string, ending: string): Promise<string> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, TITLE_MILLISECONDS));
  return fileName(await Promise.race([engine.titleOf(text), late]), ending);
}
