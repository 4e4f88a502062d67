// A file as the text of a fragment: `dungeon=`, `encounter=` or `maze=`, and the file in gzip and base64url.

import { fromUint8Array, toUint8Array } from "js-base64";
import type { Made } from "../app";
import { engine, Refused } from "../engine/remote";
import { type Bytes, compress, decompressStart, TooLarge } from "./gzip";

/** Chromium opens no longer address. */
export const LONGEST_LINK = 2_000_000;
const KINDS: Made[] = ["dungeon", "encounter", "maze"];

export async function pack(kind: Made, text: string): Promise<string> {
  return `${kind}=${fromUint8Array(await compress(text), true)}`;
}

export function isPacked(fragment: string): boolean {
  return KINDS.some((kind) => fragment.startsWith(`${kind}=`) || fragment.startsWith(`${kind}%3D`));
}

export function kindOf(fragment: string): Made {
  return KINDS.find((kind) => fragment.startsWith(kind)) ?? "dungeon";
}

/** The fragment of a link in a message, from its kind on. */
export function fragmentIn(message: string): string {
  return message.slice(Math.max(0, message.search(new RegExp(`(?<=^|#)(${KINDS.join("|")})(=|%3D)`))));
}

/** Tells one packed file from another, since gzip ends with the file's checksum and length. */
export function checksumOf(packed: string): string {
  return packed.slice(-24);
}

/** Mail breaks and quotes long lines. So any words that follow the link are taken too, up to the end of their clause. */
function bytesOf(fragment: string): Uint8Array {
  const letters = /(?:=|%3D)([\w-]*)/.exec(fragment.replace(/[\s>]|%(20|0A|0D|3E)/gi, ""))?.[1] ?? "";
  // One letter alone is less than a byte.
  return toUint8Array(letters.length % 4 === 1 ? letters.slice(0, -1) : letters);
}

export async function unpack(fragment: string): Promise<{ file: Bytes; checksum: string }> {
  const kind = kindOf(fragment);
  const limit = await engine.fileLimit(kind);
  try {
    const bytes = bytesOf(fragment);
    const { file, end } = await decompressStart(bytes, limit);
    return { file, checksum: checksumOf(fromUint8Array(bytes.subarray(0, end), true)) };
  } catch (error) {
    throw new Refused(
      error instanceof TooLarge
        ? `This ${kind} unpacks to more than the limit of ${limit >> 20} MiB.`
        : `The link to this ${kind} is cut short or damaged. Ask for it again, or for the file.`,
    );
  }
}
