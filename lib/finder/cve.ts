import { codeAt, indexOrEnd } from './characters';
import { startsWord } from './escapes';
import type { Found } from './indicator';

// Word processors and PDFs turn the hyphens into dashes and minus signs.
const CVE = /cve[-\u2010-\u2015\u2212](\d{4})[-\u2010-\u2015\u2212](\d{4,19})(?![a-z\d])/iy;

const LETTER_C = 0x63;

/** Jumps from one V to the next, which is several times faster than a search with the pattern. */
function cveMatches(text: string): RegExpExecArray[] | undefined {
  let matches: RegExpExecArray[] | undefined;
  let lower = indexOrEnd(text, 'v', 1);
  let upper = indexOrEnd(text, 'V', 1);
  while (lower !== upper) {
    const at = Math.min(lower, upper);
    CVE.lastIndex = at - 1;
    const match = (codeAt(text, at - 1) | 0x20) === LETTER_C && CVE.exec(text);
    if (match) (matches ??= []).push(match);
    if (at === lower) lower = indexOrEnd(text, 'v', at + 1);
    else upper = indexOrEnd(text, 'V', at + 1);
  }
  return matches;
}

/** Merges in the CVE ids that are not part of a longer find. */
export function addCves(text: string, finds: Found[]): Found[] {
  const matches = cveMatches(text);
  if (!matches) return finds;

  const merged: Found[] = [];
  let next = 0;
  for (const match of matches) {
    const start = match.index;
    const end = start + match[0].length;
    while (next < finds.length && finds[next]!.end <= start) merged.push(finds[next++]!);
    const isFree = next === finds.length || finds[next]!.start >= end;
    if (!isFree || !startsWord(text, start)) continue;
    merged.push({ type: 'cve', value: `CVE-${match[1]}-${match[2]}`, start, end });
  }
  return merged.concat(finds.slice(next));
}
