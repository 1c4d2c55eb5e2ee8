import { matchesAt } from './characters';
import type { Found } from './indicator';

/** One replacement: where it starts in the plain text, its length there, and how far the text after it has moved. */
type Edit = { at: number; length: number; shift: number; isDefanging: boolean };

/** Text with its defanging undone, so that no reader has to know the styles, and the way back to the original. */
export type Plain = { text: string; edits: Edit[] };

const INVISIBLE = '\\u00ad\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2064\\u2066-\\u2069\\ufeff';
const PAD = `[ ${INVISIBLE}]?`;
const MARK = new RegExp(
  [
    `\\[${PAD}(?:\\.|dot|://|:|/|@|at)${PAD}\\]`,
    `\\(${PAD}(?:\\.|dot|@|at)${PAD}\\)`,
    `\\{${PAD}(?:\\.|dot)${PAD}\\}`,
    // Regular expressions, JSON (also nested once) and Markdown escape with backslashes.
    '\\\\(?:\\\\?\\.|\\\\{0,2}/|\\[\\.\\\\\\]|u00(?:26|2f|3d))',
    `[${INVISIBLE}]+`,
  ].join('|'),
  'gi',
);

// "Put [.] in its place" is prose, so spaces around a mark count only before what is plainly more of a host.
const MORE_HOST = / ?(?:(?:com|net|org|info|biz|ru|cn|xyz|\d{1,3})\b|[\w-]{1,63} ?[[({](?:\.|dot)[\])}])/iy;

function meaningOf(mark: string): string {
  if (mark === '[.]' || mark.includes('.')) return '.';
  if (mark.startsWith('\\')) return mark.endsWith('/') ? '/' : String.fromCharCode(parseInt(mark.slice(2), 16));
  if (mark.charCodeAt(0) > 0x7f) return '';
  if (mark.includes(':')) return mark.includes('/') ? '://' : ':';
  if (mark.includes('/')) return '/';
  return /o/i.test(mark) ? '.' : '@';
}

/** Undoes defanging and escaping, and drops invisible characters. `hxxp` is left to the URL reader. */
export function refang(written: string): Plain {
  const edits: Edit[] = [];
  MARK.lastIndex = 0;
  let match = MARK.exec(written);
  if (!match) return { text: written, edits };

  const parts: string[] = [];
  let copied = 0;
  let shift = 0;
  for (; match; match = MARK.exec(written)) {
    const meaning = meaningOf(match[0]);
    let start = match.index;
    let end = MARK.lastIndex;
    const isSpaced = meaning === '.' && start > copied && written[start - 1] === ' ' && written[start] !== '\\';
    if (isSpaced && matchesAt(MORE_HOST, written, end)) {
      start--;
      if (written[end] === ' ') end++;
    }
    parts.push(written.slice(copied, start), meaning);
    const at = start - shift;
    shift += end - start - meaning.length;
    edits.push({ at, length: meaning.length, shift, isDefanging: meaning === '.' });
    copied = end;
  }
  parts.push(written.slice(copied));
  return { text: parts.join(''), edits };
}

/** Percent-encodes the start of whatever still looks like a mark, so that a URL reads the same a second time. */
export const protectMarks = (url: string): string =>
  url.replace(MARK, (mark) => mark.replace(/[[({\\]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`));

/** Whether a dot between the two offsets of the plain text was written defanged. */
export function isDefanged({ edits }: Plain, start: number, end: number): boolean {
  let low = 0;
  for (let high = edits.length; low < high;) {
    const middle = (low + high) >> 1;
    if (edits[middle]!.at < start) low = middle + 1;
    else high = middle;
  }
  for (; low < edits.length && edits[low]!.at < end; low++) if (edits[low]!.isDefanging) return true;
  return false;
}

/** Moves ordered spans from the plain text to the text as written. Invisible characters at an edge stay outside. */
export function restoreSpans({ edits }: Plain, finds: Found[]): void {
  if (!edits.length) return;
  let next = 0;
  let shift = 0;
  for (const found of finds) {
    while (next < edits.length && edits[next]!.at + edits[next]!.length <= found.start) shift = edits[next++]!.shift;
    found.start += shift;
    while (next < edits.length && edits[next]!.at < found.end) shift = edits[next++]!.shift;
    found.end += shift;
  }
}
