// Limits, in bytes, on what the reader keeps in memory until a package ends. Nothing else in its memory grows with the
// size of the package.
export const LINK_BYTES = 48e6;
export const WAITING_BYTES = 16e6;
export const ACTOR_BYTES = 16e6;

/** The approximate overhead of a string and its entry in a map or list, in addition to its characters. */
const BYTES_PER_TEXT = 60;

/**
 * Returns a function that counts texts against the limit and returns whether they fit. After it has returned false
 * once, it always returns false.
 */
export function createMemoryLimit(bytes: number): (...texts: string[]) => boolean {
  let left = bytes;
  return (...texts) => {
    for (const text of texts) left -= text.length + BYTES_PER_TEXT;
    return left >= 0;
  };
}
