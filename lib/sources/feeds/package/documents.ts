// Streams the JSON documents of a package. They are the entries of a ZIP file, or the file itself if it is not a ZIP.
import { ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-reader.js';
import { PackageError } from './package-error';
import type { TimeSlicer } from './time-slicer';

const READ_BYTES = 1 << 19;

const readBytes = async (blob: Blob, from: number, length: number): Promise<Uint8Array> =>
  new Uint8Array(await blob.slice(from, from + length).arrayBuffer());

/** Reads large blocks and yields them in small chunks, because every read in a browser is a call to another process. */
async function* readChunks(blob: Blob, chunkBytes = READ_BYTES): AsyncGenerator<Uint8Array, void> {
  for (let from = 0; from < blob.size; from += READ_BYTES) {
    const bytes = await readBytes(blob, from, READ_BYTES);
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
}

type JsonDocument = {
  /** The size that the file declares, before anything is unpacked. */
  size: number;
  /** Waits for `onChunk` after each chunk, and rejects with any error that it throws. */
  stream: (onChunk: (bytes: Uint8Array) => Promise<void>) => Promise<void>;
};

const MAX_ENTRIES = 10_000;
// A browser inflates a whole chunk at once, and the result can be a thousand times larger.
const PACKED_CHUNK_BYTES = 8192;

const isJson = (name: string): boolean => /\.json$/i.test(name) && !/(?:^|[/\\])(?:__MACOSX[/\\]|\._)/.test(name);

/** Replaces the library's BlobReader, which passes on chunks of several megabytes. */
export function readerOf(source: Blob) {
  function createReadable({ offset = 0, size = source.size } = {}): ReadableStream<Uint8Array> {
    const chunks = readChunks(source.slice(offset, offset + size), PACKED_CHUNK_BYTES);
    return new ReadableStream({
      async pull(controller) {
        const { value } = await chunks.next();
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
    readUint8Array: (from: number, length: number) => readBytes(source, from, length),
  };
}

async function stream(entry: FileEntry, onChunk: (bytes: Uint8Array) => Promise<void>): Promise<void> {
  let pendingChunk: Promise<void> | undefined;
  const isComplete = await entry
    .getData(new WritableStream({ write: (bytes) => (pendingChunk = onChunk(bytes)) }))
    .then(
      () => true,
      () => false,
    );
  // Waiting here rethrows an error from `onChunk` unchanged, and makes sure that `onChunk` has finished before a fault
  // is thrown.
  await pendingChunk;
  if (!isComplete) throw new PackageError('bad-zip');
}

async function zipDocuments(source: Blob, slicer: TimeSlicer): Promise<JsonDocument[]> {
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
      if (++count > MAX_ENTRIES) throw new PackageError('too-large');
      if (entry.encrypted || (entry.directory && isJson(entry.filename))) throw new PackageError('bad-zip');
      if (slicer.shouldYield()) await slicer.yieldToEventLoop();
      if (entry.directory) continue;
      if (isJson(entry.filename))
        documents.push({ size: entry.uncompressedSize, stream: (onChunk) => stream(entry, onChunk) });
      // This compares the entry's two headers without unpacking it, so that a bundle with a damaged name is not skipped
      // as an unrelated file.
      else await entry.getData(new WritableStream(), { checkOverlappingEntryOnly: true });
    }
  } catch (error) {
    throw error instanceof PackageError ? error : new PackageError('bad-zip');
  }
  return documents;
}

function wholeFile(source: Blob): JsonDocument {
  return {
    size: source.size,
    async stream(onChunk) {
      for await (const chunk of readChunks(source)) await onChunk(chunk);
    },
  };
}

/**
 * A ZIP is recognised by its first bytes, because the service may declare either content type for it. JSON never starts
 * with a P.
 */
export async function documentsOf(source: Blob, slicer: TimeSlicer): Promise<JsonDocument[]> {
  const isZip = String.fromCharCode(...(await readBytes(source, 0, 2))) === 'PK';
  return isZip ? zipDocuments(source, slicer) : [wholeFile(source)];
}
