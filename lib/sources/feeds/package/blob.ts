const READ_BYTES = 1 << 19;

export const bytesOf = async (blob: Blob, from: number, length: number): Promise<Uint8Array> =>
  new Uint8Array(await blob.slice(from, from + length).arrayBuffer());

/** Small pieces from large reads, since a browser's every read is a trip to another process. */
export async function* piecesOf(blob: Blob, pieceBytes = READ_BYTES): AsyncGenerator<Uint8Array, void> {
  for (let from = 0; from < blob.size; from += READ_BYTES) {
    const bytes = await bytesOf(blob, from, READ_BYTES);
    for (let at = 0; at < bytes.length; at += pieceBytes) yield bytes.subarray(at, at + pieceBytes);
  }
}
