// Gzip, by the browser's own means.

export type Bytes = Uint8Array<ArrayBuffer>;

export class TooLarge extends Error {}

export async function compress(text: string): Promise<Bytes> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Stops as soon as it is past the limit. The browser unpacks all that it is handed, so it is handed little. */
export async function decompress(bytes: Uint8Array, limit: number): Promise<Bytes> {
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
