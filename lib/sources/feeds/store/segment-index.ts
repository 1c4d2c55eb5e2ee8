// A segment's index. For each entry it has two hashes of the key, and a one-byte code with the verdicts that decide a
// mark's colour. The index is kept in memory. So a value that is not listed needs no disk read, and most listed values
// need none for their colour.
import type { Listing } from '../contents';

/**
 * Two 32-bit words for each entry, sorted by the second word. The first word has the 24-bit check hash above the 8-bit
 * code. The second word is the block hash.
 */
export type Index = Uint32Array;

export type IndexedVerdicts = Pick<Listing, 'verdict' | 'inbound' | 'outbound'>;

const VERDICTS = [undefined, 'malicious', 'suspicious', 'unknown', 'benign'] as const;
const BASE = VERDICTS.length;
/** The code for an entry that must be read from disk: a revocation, a link, a CVE, or one with its own times. */
export const NEEDS_READING = 0;

export const encodeVerdicts = ({
  verdict,
  inbound,
  outbound,
  isRevoked,
  validFrom,
  validUntil,
  isExploited,
}: Partial<Listing>): number =>
  isRevoked || isExploited || validFrom !== undefined || validUntil !== undefined
    ? NEEDS_READING
    : VERDICTS.indexOf(verdict) + BASE * (VERDICTS.indexOf(inbound) + BASE * VERDICTS.indexOf(outbound));

export const decodeVerdicts = (code: number): IndexedVerdicts => ({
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

/** Stored blocks and indexes depend on these two hash functions, so they must never change. */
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
    // The pairs are sorted as 64-bit numbers. Every browser is little-endian, so the second word is the high half.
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
