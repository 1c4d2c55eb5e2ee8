import { ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-reader.js';
import { bytesOf, piecesOf } from './blob';
import type { Pace } from './pace';
import { Refusal } from './refusal';

export type JsonDocument = {
  /** As declared, before any of it is unpacked. */
  size: number;
  /** Waits for `take` after each piece, and rejects with whatever that throws. */
  pour: (take: (bytes: Uint8Array) => Promise<void>) => Promise<void>;
};

const MOST_ENTRIES = 10_000;
// A browser inflates a whole chunk in one go, and it can grow a thousandfold.
const PACKED_CHUNK_BYTES = 8192;

const isJson = (name: string): boolean => /\.json$/i.test(name) && !/(?:^|[/\\])(?:__MACOSX[/\\]|\._)/.test(name);

/** In place of the library's BlobReader, which passes on chunks of megabytes. */
function readerOf(source: Blob) {
  function createReadable({ offset = 0, size = source.size } = {}): ReadableStream<Uint8Array> {
    const pieces = piecesOf(source.slice(offset, offset + size), PACKED_CHUNK_BYTES);
    return new ReadableStream({
      async pull(controller) {
        const { value } = await pieces.next();
        if (value) controller.enqueue(value);
        else controller.close();
      },
    });
  }
  return {
    size: source.size,
    get readable() {
      return createReadable();
    },
    createReadable,
    readUint8Array: (from: number, length: number) => bytesOf(source, from, length),
  };
}

async function pour(entry: FileEntry, take: (bytes: Uint8Array) => Promise<void>): Promise<void> {
  let taking: Promise<void> | undefined;
  const isWhole = await entry.getData(new WritableStream({ write: (bytes) => (taking = take(bytes)) })).then(
    () => true,
    () => false,
  );
  // An error of the taker's comes out as itself, and the taker is never left running behind a fault.
  await taking;
  if (!isWhole) throw new Refusal('bad-zip');
}

export async function zipDocuments(source: Blob, pace: Pace): Promise<JsonDocument[]> {
  // Strict, so that a damaged directory cannot hide an entry. The names are never used as paths.
  const zip = new ZipReader(readerOf(source), {
    strictness: 'strict',
    filenameValidation: 'tolerant',
    checkCrc32: true,
    useWebWorkers: false,
    useCompressionStream: true,
  });
  const documents: JsonDocument[] = [];
  let count = 0;
  try {
    for await (const entry of zip.getEntriesGenerator()) {
      if (++count > MOST_ENTRIES) throw new Refusal('too-large');
      if (entry.encrypted || (entry.directory && isJson(entry.filename))) throw new Refusal('bad-zip');
      if (pace.isDue()) await pace.rest();
      if (entry.directory) continue;
      if (isJson(entry.filename)) documents.push({ size: entry.uncompressedSize, pour: (take) => pour(entry, take) });
      // This compares its two headers without unpacking it: a bundle with a damaged name must not pass for junk.
      else await entry.getData(new WritableStream(), { checkOverlappingEntryOnly: true });
    }
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('bad-zip');
  }
  return documents;
}
