// Reads a feed package, which is a ZIP of STIX bundles or a single bundle.
//
// The package is streamed and is never completely in memory: bytes (documents.ts) become text,
// objects (bundle.ts) and then listings (collector.ts). The reader regularly yields to the event loop. Damage may be
// found after some batches have been passed on, so the caller must discard them if the result is a fault.
import { decoderFor } from '@/lib/platform/text';
import { LARGEST_UNPACKED_BYTES, type Contents, type Listing, type PackageFault } from '../contents';
import { createBundleParser } from './bundle';
import { createCollector } from './collector';
import { documentsOf } from './documents';
import { createTimeSlicer } from './time-slicer';
import { PackageError } from './package-error';

/** About a millisecond of parsing. */
const SLICE_BYTES = 1 << 16;
const PROGRESS_STEP = 0.005;

type Options = {
  /**
   * The reader waits for this before it reads more. The batches are valid only if `readPackage` then returns the
   * contents.
   */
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
    let decoder: TextDecoder | undefined;
    const parser = createBundleParser();
    await stream(async (bytes) => {
      for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
        const slice = bytes.subarray(at, at + SLICE_BYTES);
        if (slicer.shouldYield()) await slicer.yieldToEventLoop();
        decoder ??= decoderFor(slice, 'utf-8');
        await collector.take(parser.parse(decoder.decode(slice, { stream: true })));
        count(slice.length);
      }
    });
    await collector.take(parser.parse(decoder?.decode() ?? ''));
    const kind = parser.finish();
    if (kind === 'blank') throw new PackageError(documents.length === 1 ? 'empty' : 'bad-json');
    if (kind === 'other') nonStixDocuments++;
  }
  if (nonStixDocuments === documents.length) throw new PackageError('not-stix');

  const contents = await collector.finish();
  signal?.throwIfAborted();
  onProgress?.(1);
  // Other JSON next to a bundle may be a manifest, or an error message instead of a bundle. It is reported as
  // unreadable, and the rest of the package is still used.
  return { ...contents, unreadable: contents.unreadable + nonStixDocuments };
}

/**
 * Returns a fault for any kind of damage. After an abort, or an error from `onListings`, it rejects with that same
 * error.
 */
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
