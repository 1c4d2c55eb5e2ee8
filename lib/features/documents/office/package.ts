// An Office file is a ZIP of XML parts, which name each other and outside addresses in relationships.
import { ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-reader.js';
import { decoderFor } from '@/lib/platform/text';
import { MOST_UNPACKED_BYTES, MOST_ZIP_ENTRIES, type Budget } from '../limits';
import { damaged, Unreadable, type Piece } from '../piece';
import { parseXml, type XmlVisitor } from '../xml';

/** `target` is the path of a part, or an address if the relationship is external. */
export type Relationship = { id: string; type: string; target: string; isExternal: boolean };

export type OfficePackage = {
  paths: string[];
  readXml: (path: string, visitor: XmlVisitor) => Promise<void>;
  readBytes: (path: string) => Promise<Uint8Array>;
  relationshipsOf: (path: string) => Promise<Relationship[]>;
};

const tooLarge = () =>
  new Unreadable(
    `over the limit of ${MOST_UNPACKED_BYTES / 1024 / 1024} MB when unpacked. Split it, or save fewer rows.`,
  );

async function entriesOf(bytes: Uint8Array, what: string): Promise<Map<string, FileEntry>> {
  const reader = {
    size: bytes.length,
    readUint8Array: async (from: number, length: number) => bytes.slice(from, from + length),
    // A whole chunk is inflated at once and can grow a thousandfold, so the chunks are small.
    createReadable({ offset = 0, size = bytes.length } = {}) {
      let at = offset;
      const end = Math.min(bytes.length, offset + size);
      const pull = (stream: ReadableStreamDefaultController) =>
        at < end ? stream.enqueue(bytes.slice(at, (at = Math.min(end, at + 16_384)))) : stream.close();
      return new ReadableStream<Uint8Array>({ pull });
    },
    get readable() {
      return this.createReadable();
    },
  };
  const zip = new ZipReader(reader, {
    filenameValidation: 'tolerant',
    checkCrc32: true,
    useWebWorkers: false,
    useCompressionStream: true,
  });
  const entries = new Map<string, FileEntry>();
  let count = 0;
  try {
    for await (const entry of zip.getEntriesGenerator()) {
      if (++count > MOST_ZIP_ENTRIES)
        throw new Unreadable(`over the limit of ${MOST_ZIP_ENTRIES.toLocaleString('en')} parts.`);
      if (entry.encrypted)
        throw new Unreadable('protected by a password. Open it, and save a copy without the password.');
      if (!entry.directory) entries.set(entry.filename.replaceAll('\\', '/').toLowerCase(), entry);
    }
  } catch (cause) {
    throw cause instanceof Unreadable ? cause : damaged(what, cause);
  }
  return entries;
}

/** `what` names the kind of file in messages. Paths are in lower case. */
export async function openPackage(bytes: Uint8Array, what: string, budget: Budget): Promise<OfficePackage> {
  const entries = await entriesOf(bytes, what);
  const declared = [...entries.values()].reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (declared > budget.unpackedBytes) throw tooLarge();

  async function stream(path: string, onChunk: (chunk: Uint8Array) => void): Promise<void> {
    // The declared sizes can lie.
    function write(chunk: Uint8Array): void {
      if ((budget.unpackedBytes -= chunk.length) < 0) throw tooLarge();
      onChunk(chunk);
    }
    const entry = entries.get(path);
    if (!entry) throw damaged(what);
    await entry.getData(new WritableStream({ write })).catch((cause: unknown) => {
      throw budget.unpackedBytes < 0 ? tooLarge() : damaged(what, cause);
    });
  }

  async function readXml(path: string, visitor: XmlVisitor): Promise<void> {
    let depth = 0;
    const parser = parseXml({
      text: visitor.text,
      open: (tag, attributes) => (depth++, visitor.open?.(tag, attributes)),
      close: (tag) => (depth--, visitor.close?.(tag)),
    });
    let decoder: TextDecoder | undefined;
    await stream(path, (chunk) =>
      parser.write((decoder ??= decoderFor(chunk.subarray(0, 4), 'utf-8')).decode(chunk, { stream: true })),
    );
    // An element that is still open was cut short, and so may its value be.
    if (depth > 0) throw damaged(what);
  }

  async function readBytes(path: string): Promise<Uint8Array> {
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    await stream(path, (chunk) => chunks.push(chunk.slice()));
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  }

  async function relationshipsOf(path: string): Promise<Relationship[]> {
    const list = path.replace(/[^/]*$/, '_rels/$&.rels');
    const relationships: Relationship[] = [];
    if (!entries.has(list)) return relationships;
    await readXml(list, {
      open(tag, { Id: id = '', Type: type = '', Target: written = '', TargetMode: mode }) {
        if (tag !== 'Relationship') return;
        const isExternal = mode === 'External';
        const base = `part:/${path}`;
        const target =
          isExternal || !URL.canParse(written, base) ? written : new URL(written, base).pathname.slice(1).toLowerCase();
        relationships.push({ id, type: type.slice(type.lastIndexOf('/') + 1), target, isExternal });
      },
    });
    return relationships;
  }
  return { paths: [...entries.keys()], readXml, readBytes, relationshipsOf };
}

/** One damaged part costs only itself. A limit ends the whole file. */
export async function* unlessDamaged(
  place: string | undefined,
  budget: Budget,
  pieces: AsyncIterable<Piece>,
): AsyncGenerator<Piece> {
  try {
    for await (const piece of pieces) yield { place, ...piece };
  } catch (error) {
    if (budget.unpackedBytes < 0) throw error;
    yield { kind: 'remark', place, text: 'is damaged, and was not read.' };
  }
}

export const externalPieces = (relationships: Relationship[]): Piece[] =>
  relationships
    .filter(({ isExternal }) => isExternal)
    .map(({ type, target: url }) =>
      type === 'hyperlink' ? { kind: 'link', url } : { kind: 'target', url, place: 'external reference' },
    );

/** Pictures, which can hold a QR code, and embedded documents. */
export async function* embeddedFiles({ paths, readBytes }: OfficePackage, budget: Budget): AsyncGenerator<Piece> {
  async function* read(path: string, name: string): AsyncGenerator<Piece> {
    yield { kind: 'file', name, bytes: await readBytes(path), place: undefined };
  }
  for (const path of paths) {
    const name = path.slice(path.lastIndexOf('/') + 1);
    if (/\/media\/.*\.(?:png|jpe?g|gif|bmp|webp)$|\/embeddings\/|\/afchunk/.test(path))
      yield* unlessDamaged(name, budget, read(path, name));
    if (name === 'vbaproject.bin') yield { kind: 'remark', text: 'has macros, which are not read.' };
  }
}
