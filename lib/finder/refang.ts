import { DOT, SPACE, matchesAt } from './characters';
import type { Found } from './indicator';

/** Text with its defanging undone, so that no reader has to know the styles, and the way back to the original. */
export type Plain = {
  text: string;
  /** Three numbers for each replacement: where it starts and ends in `text`, and how far what follows has moved. */
  edits: number[];
};

const EDIT = 3;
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
  if (mark.includes('.')) return '.';
  if (mark.startsWith('\\')) return mark.endsWith('/') ? '/' : String.fromCharCode(parseInt(mark.slice(2), 16));
  if (mark.charCodeAt(0) > 0x7f) return '';
  if (mark.includes(':')) return mark.includes('/') ? '://' : ':';
  if (mark.includes('/')) return '/';
  return /o/i.test(mark) ? '.' : '@';
}

/** Undoes defanging and escaping, and drops invisible characters. `hxxp` is left to the URL reader. */
export function refang(written: string): Plain {
  const edits: number[] = [];
  let text = '';
  let copied = 0;
  MARK.lastIndex = 0;
  while (MARK.test(written)) {
    let end = MARK.lastIndex;
    let start = end - 3;
    let meaning = '.';
    // Nearly every mark is `[.]`, which needs no match object.
    if (written.charCodeAt(end - 2) !== DOT || written.charCodeAt(start) !== 0x5b || written[end - 1] !== ']') {
      MARK.lastIndex = copied;
      const match = MARK.exec(written)!;
      start = match.index;
      meaning = meaningOf(match[0]);
    }
    const isSpaced = start > copied && written.charCodeAt(start - 1) === SPACE && written[start] !== '\\';
    if (isSpaced && meaning === '.' && matchesAt(MORE_HOST, written, end)) {
      start--;
      if (written[end] === ' ') end++;
    }
    text += written.slice(copied, start) + meaning;
    edits.push(text.length - meaning.length, text.length, end - text.length);
    MARK.lastIndex = copied = end;
  }
  return { text: copied ? text + written.slice(copied) : written, edits };
}

/** Percent-encodes the start of whatever still looks like a mark, so that a URL reads the same a second time. */
export const protectMarks = (url: string): string =>
  url.replace(MARK, (mark) => mark.replace(/[[({\\]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`));

/** Whether a dot between the two offsets of the plain text was written defanged. */
export function isDefanged({ text, edits }: Plain, start: number, end: number): boolean {
  let low = 0;
  for (let high = edits.length / EDIT; low < high;) {
    const middle = (low + high) >> 1;
    if (edits[middle * EDIT]! < start) low = middle + 1;
    else high = middle;
  }
  for (let at = low * EDIT; at < edits.length && edits[at]! < end; at += EDIT) {
    if (edits[at + 1]! > edits[at]! && text[edits[at]!] === '.') return true;
  }
  return false;
}

/** Moves ordered spans from the plain text to the text as written. Invisible characters at an edge stay outside. */
export function restoreSpans({ edits }: Plain, finds: Found[]): void {
  if (!edits.length) return;
  let next = 0;
  let shift = 0;
  for (const found of finds) {
    for (; next < edits.length && edits[next + 1]! <= found.start; next += EDIT) shift = edits[next + 2]!;
    found.start += shift;
    for (; next < edits.length && edits[next]! < found.end; next += EDIT) shift = edits[next + 2]!;
    found.end += shift;
  }
}
