// Gzip, by the browser's own means.

export type Bytes = Uint8Array<ArrayBuffer>;

export class TooLarge extends Error {}

/** How far from the end of some bytes a gzip stream's end is looked for, and at how many places it is tried. */
const [MOST_JUNK, MOST_TRIES] = [3000, 16];
/** The most that one byte of it can unpack to. */
const BEST_RATIO = 1032;
const SHORTEST = 20;

export async function compress(text: string): Promise<Bytes> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Unpacks the stream that some bytes begin with. A browser refuses anything after one, and does not say where it ended. */
export async function decompressStart(
  bytes: Uint8Array,
  limit: number,
): Promise<{ file: Bytes; end: number }> {
  for (const end of [bytes.length, ...likelyEnds(bytes, limit)]) {
    try {
      return { file: await decompress(bytes.subarray(0, end), limit), end };
    } catch (error) {
      if (error instanceof TooLarge) throw error;
    }
  }
  throw new Error("not gzip");
}

/** A stream ends with the length of its file, and few other runs of four bytes could be that. */
function likelyEnds(bytes: Uint8Array, limit: number): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const ends = [];
  for (let end = bytes.length - 1; end >= Math.max(SHORTEST, bytes.length - MOST_JUNK); end--) {
    if (view.getUint32(end - 4, true) <= Math.min(limit, BEST_RATIO * end)) ends.push(end);
  }
  return ends.slice(0, MOST_TRIES);
}

/** Stops as soon as it is past the limit. The browser unpacks all that it is handed, so it is handed little. */
async function decompress(bytes: Uint8Array, limit: number): Promise<Bytes> {
  const step = 4096;
  let at = 0;
  const source = new ReadableStream<BufferSource>({
    pull(controller): void {
      if (at >= bytes.length) controller.close();
      else controller.enqueue(bytes.slice(at, at + step));
      at += step;
    },
  });
  const reader = source.pipeThrough(new DecompressionStream("gzip")).getReader();
  const pieces: Bytes[] = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > limit) {
      await reader.cancel();
      throw new TooLarge();
    }
    pieces.push(piece.value);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}
