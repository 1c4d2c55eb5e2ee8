import { createMD5, createSHA1, createSHA256 } from 'hash-wasm';
import type { Hashes } from './file';

const CHUNK_BYTES = 1024 * 1024;
/** The thread that hashes also answers hovers, so it lets go this often. */
const SLICE_MS = 25;
const TELL_EVERY_MS = 250;

/** Reads a file of any size once, through one small buffer. */
export async function hashFile(file: Blob, onProgress: (share: number) => void, signal: AbortSignal): Promise<Hashes> {
  const [md5, sha1, sha256] = await Promise.all([createMD5(), createSHA1(), createSHA256()]);
  const reader = file.stream().getReader({ mode: 'byob' });
  let [buffer, bytes, pausedAt] = [new ArrayBuffer(CHUNK_BYTES), 0, performance.now()];
  let toldAt = pausedAt;
  for (;;) {
    const { value: chunk, done } = await reader.read(new Uint8Array(buffer));
    if (done) break;
    for (const hasher of [md5, sha1, sha256]) hasher.update(chunk);
    [buffer, bytes] = [chunk.buffer, bytes + chunk.length];
    if (performance.now() - pausedAt < SLICE_MS) continue;
    if (performance.now() - toldAt > TELL_EVERY_MS) {
      onProgress(bytes / file.size);
      toldAt = performance.now();
    }
    await new Promise((resolve) => setTimeout(resolve));
    pausedAt = performance.now();
    if (signal.aborted) await reader.cancel();
  }
  if (bytes !== file.size) throw new Error('The file could not be fully read.');
  return { md5: md5.digest(), sha1: sha1.digest(), sha256: sha256.digest() };
}
