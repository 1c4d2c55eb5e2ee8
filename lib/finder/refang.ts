import { DOT, SPACE, codeAt, matchEnd, matchesAt, nextPlace } from './characters';
import type { Found } from './indicator';

/** Text with its defanging undone, so that no reader has to know the styles, and the way back to the original. */
export type Plain = {
  text: string;
  /** Three numbers for each replacement: where it starts and ends in `text`, and how far what follows has moved. */
  edits: readonly number[];
};

const EDIT = 3;
const NO_EDITS: readonly number[] = [];
const SHORT_TEXT = 200;
const WIDE = '\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2064\\u2066-\\u2069\\ufeff';
const INVISIBLE = `\\u00ad${WIDE}`;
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
  'iy',
);

const ANY_MARK = new RegExp(MARK, 'gi');
const OPENERS = ['[', '(', '{', '\\', '\u00ad'];
// Apart from the soft hyphen, so that the engine can rule it out at once in Latin-1 text.
const WIDE_INVISIBLE = new RegExp(`[${WIDE}]`, 'g');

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

/** Nearly every mark is `[.]`, which needs no pattern. */
const isBracketedDot = (text: string, at: number): boolean =>
  codeAt(text, at) === 0x5b && codeAt(text, at + 1) === DOT && codeAt(text, at + 2) === 0x5d;

/** Gives a search for the next character that can start a mark. It remembers where it saw each kind. */
function openerSearch(text: string): (from: number) => number {
  const places = [-1, -1, -1, -1, -1, -1];
  return (from) => {
    if (isBracketedDot(text, from)) return from;
    let first = text.length;
    for (let kind = 0; kind < places.length; kind++) {
      if (places[kind]! < from) {
        if (kind < OPENERS.length) places[kind] = nextPlace(text, OPENERS[kind]!, from);
        else places[kind] = matchesAt(WIDE_INVISIBLE, text, from) ? WIDE_INVISIBLE.lastIndex - 1 : text.length;
      }
      first = Math.min(first, places[kind]!);
    }
    return first;
  };
}

/** Undoes defanging and escaping, and drops invisible characters. `hxxp` is left to the URL reader. */
export function refang(written: string): Plain {
  if (written.length < SHORT_TEXT && !matchesAt(ANY_MARK, written, 0)) return { text: written, edits: NO_EDITS };

  const edits: number[] = [];
  const nextOpener = openerSearch(written);
  // The pieces between defanged dots, and the piece being gathered.
  const pieces: string[] = [];
  let piece = '';
  let copied = 0;
  let length = 0;
  for (let at = nextOpener(0); at < written.length; at = nextOpener(Math.max(at + 1, copied))) {
    const isUsual = isBracketedDot(written, at);
    let end = isUsual ? at + 3 : matchEnd(MARK, written, at);
    if (end < 0) continue;
    const meaning = isUsual ? '.' : meaningOf(written.slice(at, end));
    const isSpaced = at > copied && written.charCodeAt(at - 1) === SPACE && written[at] !== '\\';
    if (isSpaced && meaning === '.' && matchesAt(MORE_HOST, written, end)) {
      at--;
      if (written[end] === ' ') end++;
    }
    if (at > copied) piece += written.slice(copied, at);
    length += at - copied + meaning.length;
    edits.push(length - meaning.length, length, end - length);
    copied = end;
    if (meaning !== '.') {
      piece += meaning;
      continue;
    }
    pieces.push(piece);
    piece = '';
  }
  pieces.push(piece + written.slice(copied));
  return { text: pieces.join('.'), edits };
}

/** Percent-encodes the start of whatever still looks like a mark, so that a URL reads the same a second time. */
export const protectMarks = (url: string): string =>
  url.replace(ANY_MARK, (mark) =>
    mark.replace(/[[({\\]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`),
  );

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
