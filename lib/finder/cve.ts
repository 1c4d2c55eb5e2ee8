import { startsWord } from './escapes';
import type { Found } from './indicator';

// Word processors and PDFs turn the hyphens into dashes and minus signs.
const CVE = /cve[-\u2010-\u2015\u2212](\d{4})[-\u2010-\u2015\u2212](\d{4,19})(?![a-z\d])/gi;

/** Merges in the CVE ids that are not part of a longer find. */
export function addCves(text: string, finds: Found[]): Found[] {
  CVE.lastIndex = 0;
  let match = CVE.exec(text);
  if (!match) return finds;

  const merged: Found[] = [];
  let next = 0;
  for (; match; match = CVE.exec(text)) {
    const start = match.index;
    const end = CVE.lastIndex;
    while (next < finds.length && finds[next]!.end <= start) merged.push(finds[next++]!);
    const isFree = next === finds.length || finds[next]!.start >= end;
    if (!isFree || !startsWord(text, start)) continue;
    merged.push({ type: 'cve', value: `CVE-${match[1]}-${match[2]}`, start, end });
  }
  return merged.concat(finds.slice(next));
}
