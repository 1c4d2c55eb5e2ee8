// Undoes defanging before the text is scanned, and maps offsets back to the original text afterwards. A defang token is
// anything that gets replaced: `[.]`, `(at)`, a backslash escape or an invisible character.
import { DOT, SPACE, codeAt, matchEnd, matchesAt, indexOrEnd } from './characters';
import type { Found } from './indicator';

/**
 * Refanged text, so that no other code needs to know the defanging styles, and the edits that map it back to the
 * original.
 */
export type Refanged = {
  text: string;
  /** Three numbers for each replacement: its start and end in `text`, and how far the text after it has shifted. */
  edits: readonly number[];
};

const EDIT_SIZE = 3;
const NO_EDITS: readonly number[] = [];
const SHORT_TEXT = 200;
const WIDE = '\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2064\\u2066-\\u2069\\ufeff';
const INVISIBLE = `\\u00ad${WIDE}`;
const PAD = `[ ${INVISIBLE}]?`;
const DEFANG_TOKEN = new RegExp(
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

const ANY_DEFANG_TOKEN = new RegExp(DEFANG_TOKEN, 'gi');
const OPENERS = ['[', '(', '{', '\\', '\u00ad'];
// This leaves out the soft hyphen, so that the engine can immediately tell that Latin-1 text has no match.
const WIDE_INVISIBLE = new RegExp(`[${WIDE}]`, 'g');

// "Put [.] in its place" is prose. So spaces around a token are removed only if the text after it is clearly the rest
// of a host.
const MORE_HOST = / ?(?:(?:com|net|org|info|biz|ru|cn|xyz|\d{1,3})\b|[\w-]{1,63} ?[[({](?:\.|dot)[\])}])/iy;

function replacementFor(token: string): string {
  if (token.includes('.')) return '.';
  if (token.startsWith('\\')) return token.endsWith('/') ? '/' : String.fromCharCode(parseInt(token.slice(2), 16));
  if (token.charCodeAt(0) > 0x7f) return '';
  if (token.includes(':')) return token.includes('/') ? '://' : ':';
  if (token.includes('/')) return '/';
  return /o/i.test(token) ? '.' : '@';
}

/** Nearly every token is `[.]`, which can be recognised without a regular expression. */
const isBracketedDot = (text: string, at: number): boolean =>
  codeAt(text, at) === 0x5b && codeAt(text, at + 1) === DOT && codeAt(text, at + 2) === 0x5d;

/**
 * Returns a function that finds the next character that can start a token. It caches the next index of each such
 * character.
 */
function openerSearch(text: string): (from: number) => number {
  const indexes = [-1, -1, -1, -1, -1, -1];
  return (from) => {
    if (isBracketedDot(text, from)) return from;
    let first = text.length;
    for (let kind = 0; kind < indexes.length; kind++) {
      if (indexes[kind]! < from) {
        if (kind < OPENERS.length) indexes[kind] = indexOrEnd(text, OPENERS[kind]!, from);
        else indexes[kind] = matchesAt(WIDE_INVISIBLE, text, from) ? WIDE_INVISIBLE.lastIndex - 1 : text.length;
      }
      first = Math.min(first, indexes[kind]!);
    }
    return first;
  };
}

/** Undoes defanging and escaping, and drops invisible characters. `hxxp` is left to the URL reader. */
export function refang(written: string): Refanged {
  if (written.length < SHORT_TEXT && !matchesAt(ANY_DEFANG_TOKEN, written, 0))
    return { text: written, edits: NO_EDITS };

  const edits: number[] = [];
  const nextOpener = openerSearch(written);
  // The finished pieces between defanged dots, and the piece that is being built.
  const pieces: string[] = [];
  let piece = '';
  let copied = 0;
  let length = 0;
  for (let at = nextOpener(0); at < written.length; at = nextOpener(Math.max(at + 1, copied))) {
    const isUsual = isBracketedDot(written, at);
    let end = isUsual ? at + 3 : matchEnd(DEFANG_TOKEN, written, at);
    if (end < 0) continue;
    const replacement = isUsual ? '.' : replacementFor(written.slice(at, end));
    const isSpaced = at > copied && written.charCodeAt(at - 1) === SPACE && written[at] !== '\\';
    if (isSpaced && replacement === '.' && matchesAt(MORE_HOST, written, end)) {
      at--;
      if (written[end] === ' ') end++;
    }
    if (at > copied) piece += written.slice(copied, at);
    length += at - copied + replacement.length;
    edits.push(length - replacement.length, length, end - length);
    copied = end;
    if (replacement !== '.') {
      piece += replacement;
      continue;
    }
    pieces.push(piece);
    piece = '';
  }
  pieces.push(piece + written.slice(copied));
  return { text: pieces.join('.'), edits };
}

/**
 * Percent-encodes the start of anything that still looks like a defang token, so that reading the URL again gives the
 * same value.
 */
export const encodeDefangTokens = (url: string): string =>
  url.replace(ANY_DEFANG_TOKEN, (token) =>
    token.replace(/[[({\\]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`),
  );

/** Whether any dot between two offsets of the refanged text was defanged in the original. */
export function isDefanged({ text, edits }: Refanged, start: number, end: number): boolean {
  let low = 0;
  for (let high = edits.length / EDIT_SIZE; low < high;) {
    const middle = (low + high) >> 1;
    if (edits[middle * EDIT_SIZE]! < start) low = middle + 1;
    else high = middle;
  }
  for (let at = low * EDIT_SIZE; at < edits.length && edits[at]! < end; at += EDIT_SIZE) {
    if (edits[at + 1]! > edits[at]! && text[edits[at]!] === '.') return true;
  }
  return false;
}

/**
 * Converts the offsets of sorted finds from the refanged text to the original text. Invisible characters at either end
 * stay outside the find.
 */
export function restoreSpans({ edits }: Refanged, finds: Found[]): void {
  if (!edits.length) return;
  let next = 0;
  let shift = 0;
  for (const found of finds) {
    for (; next < edits.length && edits[next + 1]! <= found.start; next += EDIT_SIZE) shift = edits[next + 2]!;
    found.start += shift;
    for (; next < edits.length && edits[next]! < found.end; next += EDIT_SIZE) shift = edits[next + 2]!;
    found.end += shift;
  }
}
