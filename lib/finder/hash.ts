import { DIGIT, HEX, LOWER, UPPER, codeAt, isHex, joinsWord, matchEnd, flagsOf } from './characters';
import { skipEscape, startsWord } from './escapes';
import type { Found, IndicatorType } from './indicator';

const MIN_LENGTH = 32;
// This is longer than any hash with an escape before it. The rest of a longer run is skipped with a regular expression,
// which is faster.
const MAX_RUN_LENGTH = 80;
const HEX_RUN = /[\dA-Fa-f]*/y;

export function hashType(length: number): IndicatorType | undefined {
  if (length === 32) return 'md5';
  if (length === 40) return 'sha1';
  return length === 64 ? 'sha256' : undefined;
}

const CODES: Record<number, number[]> = { 32: Array(32).fill(0), 40: Array(40).fill(0), 64: Array(64).fill(0) };

/** `toLowerCase` is several times slower when the text contains any character outside Latin-1. */
function lowerHex(text: string, start: number, end: number): string {
  const codes = CODES[end - start]!;
  for (let at = start; at < end; at++) codes[at - start] = text.charCodeAt(at) | 0x20;
  return String.fromCharCode.apply(undefined, codes);
}

/** Reads a whole run of hex digits. `flags` combines the flags of all its characters. */
function readHash(text: string, runStart: number, end: number, flags: number): Found | undefined {
  // A run of only digits is a number, and a run of only letters is a mask.
  if (!(flags & DIGIT) || !(flags & (LOWER | UPPER))) return undefined;
  // An escape such as `%20` or `\u003e` ends in hex digits that are not part of the hash.
  const start = hashType(end - runStart) ? runStart : skipEscape(text, runStart - Number(text[runStart - 1] === 'u'));
  const type = start >= runStart && hashType(end - start);
  if (!type || joinsWord(codeAt(text, end)) || !startsWord(text, start)) return undefined;
  return { type, value: flags & UPPER ? lowerHex(text, start, end) : text.slice(start, end), start, end };
}

/**
 * Checks every 32nd character, because any hash must include one of them. If that character is not a hex digit, it
 * skips ahead.
 */
function findBetween(text: string, from: number, to: number, finds: Found[]): void {
  for (let probe = from + MIN_LENGTH - 1; probe < to; probe += MIN_LENGTH) {
    // A run that is long enough and holds the probe also holds one of these two places. Few words pass this test.
    if (!isHex(text.charCodeAt(probe)) || !(isHex(text.charCodeAt(probe - 15)) || isHex(codeAt(text, probe + 15))))
      continue;
    let flags = 0;
    let start = probe + 1;
    for (let one; start > from && (one = flagsOf(text.charCodeAt(start - 1))) & HEX; start--) flags |= one;
    let end = probe + 1;
    const limit = Math.min(to, start + MAX_RUN_LENGTH);
    for (let one; end < limit && (one = flagsOf(text.charCodeAt(end))) & HEX; end++) flags |= one;
    if (end - start === MAX_RUN_LENGTH) end = matchEnd(HEX_RUN, text, end);
    const found = end - start >= MIN_LENGTH && readHash(text, start, end, flags);
    if (found) finds.push(found);
    probe = end;
  }
}

/** Merges in the hashes that are between the other finds. */
export function addHashes(text: string, finds: Found[]): Found[] {
  if (text.length < MIN_LENGTH) return finds;
  const merged: Found[] = [];
  let from = 0;
  for (const found of finds) {
    findBetween(text, from, found.start, merged);
    merged.push(found);
    from = found.end;
  }
  findBetween(text, from, text.length, merged);
  return merged;
}
