// A segment's index: for each entry, two hashes of its key and the little that decides a mark's colour. It is held in
// memory, so a value that is not listed costs no read, and most that are cost none for their colour.
import type { Listing } from '../contents';

/** Two words an entry, in the order of the second: 24 bits of one hash above the glance, and all 32 of another. */
export type Index = Uint32Array;

export type IndexedVerdicts = Pick<Listing, 'verdict' | 'inbound' | 'outbound'>;

const VERDICTS = [undefined, 'malicious', 'suspicious', 'unknown', 'benign'] as const;
const BASE = VERDICTS.length;
/** A revocation, a link, or an entry with an end of its own. */
export const NEEDS_READING = 0;

export const encodeVerdicts = ({ verdict, inbound, outbound, isRevoked, validUntil }: Partial<Listing>): number =>
  isRevoked || validUntil !== undefined
    ? NEEDS_READING
    : VERDICTS.indexOf(verdict) + BASE * (VERDICTS.indexOf(inbound) + BASE * VERDICTS.indexOf(outbound));

export const glanceOf = (code: number): IndexedVerdicts => ({
  verdict: VERDICTS[code % BASE] ?? 'unknown',
  inbound: VERDICTS[Math.floor(code / BASE) % BASE],
  outbound: VERDICTS[Math.floor(code / BASE ** 2)],
});

function hashString(key: string, seed: number, prime: number): number {
  let hash = seed;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ key.charCodeAt(at), prime);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** Stored blocks and indexes depend on these two, so they never change. */
export const blockHashOf = (key: string): number => hashString(key, 0x811c9dc5, 0x9e3779b1);
export const checkHashOf = (key: string): number => hashString(key, 0x2545f491, 0x27d4eb2f) >>> 8;

export function createIndexWriter(maxEntries: number) {
  const words = new Uint32Array(2 * maxEntries);
  let count = 0;
  return {
    add(key: string, hash: number, code: number): void {
      words[2 * count] = (checkHashOf(key) << 8) | code;
      words[2 * count++ + 1] = hash;
    },
    // Every browser runs little-endian, so the second word is the high one.
    finish: (): Index => new Uint32Array(new BigUint64Array(words.buffer, 0, count).toSorted().buffer),
  };
}

/** The codes of a key's entries, if it has any. */
export function codesIn(index: Index, hash: number, check: number): number[] | undefined {
  let [low, high] = [0, index.length / 2];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((index[2 * middle + 1] ?? 0) < hash) low = middle + 1;
    else high = middle;
  }
  let codes: number[] | undefined;
  for (let at = 2 * low; index[at + 1] === hash; at += 2) {
    const word = index[at] ?? 0;
    if (word >>> 8 === check) (codes ??= []).push(word & 0xff);
  }
  return codes;
}
