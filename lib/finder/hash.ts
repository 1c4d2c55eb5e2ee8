import { codeAt, isHex, joinsWord, matchEnd } from './characters';
import { skipEscape, startsWord } from './escapes';
import type { Found, IndicatorType } from './indicator';

const SHORTEST = 32;
const HEX_RUN = /[\dA-Fa-f]*/y;
// A run of only digits is a number, and one of only letters a mask.
const MIXED = /^(?:\d+[a-f]|[a-f]+\d)/;

export function hashType(length: number): IndicatorType | undefined {
  if (length === 32) return 'md5';
  if (length === 40) return 'sha1';
  return length === 64 ? 'sha256' : undefined;
}

function readHash(text: string, runStart: number, end: number): Found | undefined {
  // `%20` and `\u003e` end in hex digits of their own.
  const start = hashType(end - runStart) ? runStart : skipEscape(text, runStart - Number(text[runStart - 1] === 'u'));
  const type = start >= runStart && hashType(end - start);
  if (!type || joinsWord(codeAt(text, end)) || !startsWord(text, start)) return undefined;
  const value = text.slice(start, end).toLowerCase();
  return MIXED.test(value) ? { type, value, start, end } : undefined;
}

/** Looks at the last character of each place a hash could fill, and leaps on if it is not hex. */
function findBetween(text: string, from: number, to: number, finds: Found[]): void {
  let start = from;
  while (start + SHORTEST <= to) {
    let at = start + SHORTEST - 1;
    while (at >= start && isHex(text.charCodeAt(at))) at--;
    if (at >= start) {
      start = at + 1;
      continue;
    }
    const end = matchEnd(HEX_RUN, text, start + SHORTEST);
    const found = end <= to && readHash(text, start, end);
    if (found) finds.push(found);
    start = end + 1;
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
