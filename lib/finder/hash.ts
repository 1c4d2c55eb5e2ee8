import { DIGIT, HEX, LOWER, UPPER, codeAt, joinsWord, matchEnd, traitsOf } from './characters';
import { skipEscape, startsWord } from './escapes';
import type { Found, IndicatorType } from './indicator';

const SHORTEST = 32;
// Longer than any hash with an escape before it. The rest of such a run is left to the pattern engine, which is faster.
const LONGEST_RUN = 80;
const HEX_RUN = /[\dA-Fa-f]*/y;

export function hashType(length: number): IndicatorType | undefined {
  if (length === 32) return 'md5';
  if (length === 40) return 'sha1';
  return length === 64 ? 'sha256' : undefined;
}

/** `toLowerCase` is several times slower once the text holds one character beyond Latin-1. */
function lowerHex(text: string, start: number, end: number): string {
  const codes = Array<number>(end - start);
  for (let at = start; at < end; at++) codes[at - start] = text.charCodeAt(at) | 0x20;
  return String.fromCharCode(...codes);
}

/** Reads a whole run of hex digits, given the traits of all of them together. */
function readHash(text: string, runStart: number, end: number, traits: number): Found | undefined {
  // A run of only digits is a number, and one of only letters a mask.
  if (!(traits & DIGIT) || !(traits & (LOWER | UPPER))) return undefined;
  // `%20` and `\u003e` end in hex digits of their own.
  const start = hashType(end - runStart) ? runStart : skipEscape(text, runStart - Number(text[runStart - 1] === 'u'));
  const type = start >= runStart && hashType(end - start);
  if (!type || joinsWord(codeAt(text, end)) || !startsWord(text, start)) return undefined;
  return { type, value: traits & UPPER ? lowerHex(text, start, end) : text.slice(start, end), start, end };
}

/** Looks at the last character of each place a hash could fill, and leaps on if it is not hex. */
function findBetween(text: string, from: number, to: number, finds: Found[]): void {
  for (let probe = from + SHORTEST - 1; probe < to; probe += SHORTEST) {
    let traits = 0;
    let start = probe + 1;
    for (let one; start > from && (one = traitsOf(text.charCodeAt(start - 1))) & HEX; start--) traits |= one;
    if (start > probe) continue;
    let end = probe + 1;
    const limit = Math.min(to, start + LONGEST_RUN);
    for (let one; end < limit && (one = traitsOf(text.charCodeAt(end))) & HEX; end++) traits |= one;
    if (end - start === LONGEST_RUN) end = matchEnd(HEX_RUN, text, end);
    const found = end - start >= SHORTEST && readHash(text, start, end, traits);
    if (found) finds.push(found);
    probe = end;
  }
}

/** Merges in the hashes that stand between the other finds. */
export function addHashes(text: string, finds: Found[]): Found[] {
  if (text.length < SHORTEST) return finds;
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
