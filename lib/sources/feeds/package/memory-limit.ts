// What the reader may keep until a package ends, in bytes. Nothing else that it holds grows with the package.
export const LINK_BYTES = 48e6;
export const WAITING_BYTES = 16e6;
export const ACTOR_BYTES = 16e6;

/** About what a string and its place in a map or list cost, beyond its characters. */
const BYTES_PER_TEXT = 60;

/** Says whether there is room for these texts too, and counts them. Once it has said no, it always does. */
export function createMemoryLimit(bytes: number): (...texts: string[]) => boolean {
  let left = bytes;
  return (...texts) => {
    for (const text of texts) left -= text.length + BYTES_PER_TEXT;
    return left >= 0;
  };
}
