// Reads a feed package, a ZIP of STIX bundles or a bare one, without ever holding it whole.
import { LARGEST_UNPACKED_BYTES, type Contents, type Listing, type PackageFault } from '../contents';
import { createBundleParser } from './bundle';
import { createCollector } from './collector';
import { documentsOf } from './documents';
import { createTimeSlicer } from './time-slicer';
import { PackageError } from './package-error';
import { createTextDecoder } from './text-decoder';

/** About a millisecond of parsing. */
const SLICE_BYTES = 1 << 16;
const PROGRESS_STEP = 0.005;

type Options = {
  /** Awaited before more is read. The batches count only if the package's contents come back. */
  onListings: (batch: Listing[]) => Promise<void>;
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
  largestBytes?: number;
};

async function read(source: Blob, options: Options): Promise<Contents> {
  const { onListings, onProgress, signal, largestBytes = LARGEST_UNPACKED_BYTES } = options;
  const slicer = createTimeSlicer(signal);
  const documents = await documentsOf(source, slicer);
  const declared = documents.reduce((sum, { size }) => sum + size, 0);
  if (declared > largestBytes) throw new PackageError('too-large');

  const collector = createCollector(onListings, slicer);
  let counted = 0;
  let reported = 0;
  function count(bytes: number): void {
    counted += bytes;
    if (counted > largestBytes) throw new PackageError('too-large');
    const share = counted / declared;
    if (share < 1 && share - reported >= PROGRESS_STEP) onProgress?.((reported = share));
  }

  let nonStixDocuments = 0;
  for (const { stream } of documents) {
    const decode = createTextDecoder();
    const parser = createBundleParser();
    await stream(async (bytes) => {
      for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
        const slice = bytes.subarray(at, at + SLICE_BYTES);
        if (slicer.shouldYield()) await slicer.yieldToEventLoop();
        await collector.take(parser.parse(decode(slice)));
        count(slice.length);
      }
    });
    await collector.take(parser.parse(decode()));
    const kind = parser.finish();
    if (kind === 'blank') throw new PackageError(documents.length === 1 ? 'empty' : 'bad-json');
    if (kind === 'other') nonStixDocuments++;
  }
  if (nonStixDocuments === documents.length) throw new PackageError('not-stix');

  const contents = await collector.finish();
  signal?.throwIfAborted();
  onProgress?.(1);
  // Other JSON beside a bundle may be a manifest, or an error in place of a bundle: it is shown, and spoils nothing.
  return { ...contents, unreadable: contents.unreadable + nonStixDocuments };
}

/** Damage of any kind ends in a fault. An abort, or an error thrown by `onListings`, rejects as it is. */
export async function readPackage(source: Blob, options: Options): Promise<Contents | { fault: PackageFault }> {
  options.signal?.throwIfAborted();
  try {
    return await read(source, options);
  } catch (error) {
    if (!(error instanceof PackageError)) throw error;
    options.signal?.throwIfAborted();
    return { fault: error.fault };
  }
}
