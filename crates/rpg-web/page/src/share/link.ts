// A dungeon or a maze as the text of a fragment: `dungeon=` or `maze=`, and its file in gzip and base64url.

import type { Made } from "../app";
import { engine, Refused } from "../engine/remote";
import { type Bytes, compress, decompress, fromBase64, TooLarge, toBase64Url } from "./bytes";

/** Chromium opens no longer address. */
export const LONGEST_LINK = 2_000_000;

export async function pack(kind: Made, text: string): Promise<string> {
  return `${kind}=${toBase64Url(await compress(text))}`;
}

export function isPacked(fragment: string): boolean {
  return /^(dungeon|maze)(=|%3D)/.test(fragment);
}

export function kindOf(fragment: string): Made {
  return fragment.startsWith("maze") ? "maze" : "dungeon";
}

export async function unpack(fragment: string): Promise<Bytes> {
  const kind = kindOf(fragment);
  const limit = await engine.fileLimit(kind);
  try {
    // Mail breaks long lines, and a sentence may end just after the link.
    const packed = decodeURIComponent(fragment).slice(kind.length + 1);
    return await decompress(fromBase64(packed.replace(/\s|[.,)>]$/g, "")), limit);
  } catch (error) {
    throw new Refused(
      error instanceof TooLarge
        ? `This link unpacks to more than the limit of ${limit >> 20} MiB for a ${kind}.`
        : `This link to a ${kind} is cut short or damaged. Ask for it again, or for the file.`,
    );
  }
}
