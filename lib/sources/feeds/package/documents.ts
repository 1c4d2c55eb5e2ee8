// The JSON documents of a package: the entries of a ZIP, or the file itself.
import { bytesOf, piecesOf } from './blob';
import type { Pace } from './pace';
import { zipDocuments, type JsonDocument } from './zip';

function wholeFile(source: Blob): JsonDocument {
  return {
    size: source.size,
    async pour(take) {
      for await (const piece of piecesOf(source)) await take(piece);
    },
  };
}

/** A ZIP is told by its content, as the service declares either type for one. No JSON starts with a P. */
export async function documentsOf(source: Blob, pace: Pace): Promise<JsonDocument[]> {
  const isZip = String.fromCharCode(...(await bytesOf(source, 0, 2))) === 'PK';
  return isZip ? zipDocuments(source, pace) : [wholeFile(source)];
}
