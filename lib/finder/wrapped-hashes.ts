// Joins a hash that is wrapped over lines. Its label names its type, and so tells how many pieces belong together.
import { matchEnd, matchesAt } from './characters';
import type { Replacement } from './edits';

// A label that follows another one heads a table with several types: `MD5, SHA1, SHA256`.
const LABEL =
  /(?:md(5)|sha[-_ ]?(1|256))(?<!(?:md5|sha[-_ ]?(?:1|256))\W{1,3}(?:or |and )?(?:md5|sha[-_ ]?(?:1|256)))(?:sum| ?hash(?:es)?| ?checksums?)?[\s:=|"'`*)(-]{1,40}(?=[\da-f]{4,63}\s+[\da-f])/gi;
const LENGTHS: Record<string, number> = { 5: 32, 1: 40, 256: 64 };
const PIECE = /[\da-f]{1,64}(?![^\W_]|\.\w)/iy;
const GAP = /[ \t]{0,8}\r?\n[ \t]{0,80}| /y;
const NEXT_LINE = /\s{1,80}/y;
const HAS_LETTER = /[a-f]/i;

/** Adds the gaps between the pieces of a hash that starts at `start`. Returns its end, or -1 if there is no such hash. */
function joinPieces(text: string, start: number, length: number, replacements: Replacement[]): number {
  const gaps: Replacement[] = [];
  let at = start;
  for (let missing = length; ;) {
    const end = matchEnd(PIECE, text, at);
    missing -= end - at;
    if (end < 0 || missing < 0) return -1;
    if (!missing) {
      if (!HAS_LETTER.test(text.slice(start, end))) return -1;
      replacements.push(...gaps);
      return end;
    }
    at = matchEnd(GAP, text, end);
    if (at < 0) return -1;
    gaps.push([end, at, '']);
  }
}

export function gapsInWrappedHashes(text: string): Replacement[] {
  const replacements: Replacement[] = [];
  for (let label; (label = LABEL.exec(text));) {
    const length = LENGTHS[label[1] ?? label[2]!]!;
    // A label can head a list of hashes.
    let end = joinPieces(text, LABEL.lastIndex, length, replacements);
    while (end > 0) {
      LABEL.lastIndex = end;
      end = matchesAt(NEXT_LINE, text, end) ? joinPieces(text, NEXT_LINE.lastIndex, length, replacements) : -1;
    }
  }
  return replacements;
}
