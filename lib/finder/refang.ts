// Undoes defanging before the text is scanned. A defang token is anything that gets replaced: `[.]`, `(at)`, a backslash
// escape or an invisible character.
import { DOT, SPACE, codeAt, isAlphanumeric, matchEnd, matchesAt, indexOrEnd } from './characters';
import { EDIT_SIZE, NO_EDITS, type Edited } from './edits';
import { isInsideHost } from './spaced-dots';

/** Refanged text, so that no other code needs to know the defanging styles. */
export type Refanged = Edited;

const SHORT_TEXT = 200;
const WIDE = '\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2064\\u2066-\\u2069\\ufeff';
const INVISIBLE = `\\u00ad${WIDE}`;
const PAD = `[ ${INVISIBLE}]?`;
const DEFANG_TOKEN = new RegExp(
  [
    `\\[${PAD}(?:\\.|dot|:/{0,2}|//?|@|at)${PAD}\\]`,
    `\\(${PAD}(?:\\.|dot|@|at)${PAD}\\)`,
    `\\{${PAD}(?:\\.|dot)${PAD}\\}`,
    // Slips in a dot: other brackets, a comma or two dots in them, and half a pair.
    '(?<=\\w)(?:<\\.>|[[({]{1,2}\\.\\.?[[\\])}]{1,2}|\\[,\\]|\\]\\.\\])(?=\\w)',
    '(?<=\\w)[[({]\\.(?=\\w)(?![^[({\\n]{1,80}?(?<!\\.)[\\])}])',
    '\\.(?<=\\w\\.)[\\])}](?=\\w)(?<![[({](?!\\.)[^\\])}\\n]{0,200}.)',
    // Slips after a scheme.
    '[[({](?<=(?:h[tx]{2}ps?|f[tx]p).)(?:s\\](?=.?:)|:[)}]|\\](?=:)|(?=:/))',
    // Regular expressions, JSON (also nested once) and Markdown escape with backslashes.
    '\\\\(?:\\\\?\\.|\\\\{0,2}/|\\[\\.\\\\\\]|u00(?:26|2f|3d))',
    `[${INVISIBLE}]+`,
  ].join('|'),
  'iy',
);

const ANY_DEFANG_TOKEN = new RegExp(DEFANG_TOKEN, 'gi');
const ANY_TOKEN_SIGN = new RegExp(`[[\\](){}<\\\\${INVISIBLE}]`);
const OPENERS = ['[', '(', '{', '\\', '\u00ad'];
// This leaves out the soft hyphen, so that the engine can immediately tell that Latin-1 text has no match.
const WIDE_INVISIBLE = new RegExp(`[${WIDE}]`, 'g');
// Matches up to the first character of a token that starts with no opener.
const DOT_WITHOUT_OPENER = /<(?=\.>)|\](?=\.\])|\.(?=[\])}]\w)/g;

const AFTER_PLAIN_DOT = /(?<=\w\.)/y;
const SECOND_DOT = /(?:\.|\[\.\])(?=\w)/y;
const SPACES = /[ \u00a0]{0,3}(?:\r?\n)?/y;
const isSpace = (code: number): boolean => code === SPACE || code === 0xa0;

function replacementFor(token: string): string {
  if (/[.,]/.test(token)) return '.';
  if (token.startsWith('\\')) return token.endsWith('/') ? '/' : String.fromCharCode(parseInt(token.slice(2), 16));
  if (/o/i.test(token)) return '.';
  return /@|t/i.test(token) ? '@' : token.replace(/[^:/s]/gi, '');
}

/** Nearly every token is `[.]`, which can be recognised without a regular expression. */
const isBracketedDot = (text: string, at: number): boolean =>
  codeAt(text, at) === 0x5b && codeAt(text, at + 1) === DOT && codeAt(text, at + 2) === 0x5d;

/**
 * Returns a function that finds the next character that can start a token. It caches the next index of each such
 * character.
 */
function openerSearch(text: string, isThorough: boolean): (from: number) => number {
  const indexes = [-1, -1, -1, -1, -1, -1, isThorough ? -1 : text.length];
  return (from) => {
    if (isBracketedDot(text, from)) return from;
    let first = text.length;
    for (let kind = 0; kind < indexes.length; kind++) {
      if (indexes[kind]! < from) {
        const search =
          kind < OPENERS.length ? undefined : kind === OPENERS.length ? WIDE_INVISIBLE : DOT_WITHOUT_OPENER;
        if (!search) indexes[kind] = indexOrEnd(text, OPENERS[kind]!, from);
        else indexes[kind] = matchesAt(search, text, from) ? search.lastIndex - 1 : text.length;
      }
      first = Math.min(first, indexes[kind]!);
    }
    return first;
  };
}

/** Widens a defanged dot to take in a second dot or the spaces beside it. Text before `copied` is already used. */
function withSlips(text: string, start: number, end: number, copied: number): [number, number] {
  const before = codeAt(text, start - 1);
  if (before === DOT && start > copied && matchesAt(AFTER_PLAIN_DOT, text, start) && isAlphanumeric(codeAt(text, end)))
    return [start - 1, end];
  if (isAlphanumeric(before) && matchesAt(SECOND_DOT, text, end)) return [start, SECOND_DOT.lastIndex];
  let from = start;
  while (from > Math.max(copied, start - 3) && isSpace(codeAt(text, from - 1))) from--;
  const to = Math.max(end, matchEnd(SPACES, text, end));
  const isSpaced = from < start || to > end;
  return isSpaced && isInsideHost(text, from, to, from < start && to > end) ? [from, to] : [start, end];
}

/** Whether the dot at `at` belongs to a token that only a thorough `refang` finds. */
export const isInRareToken = (text: string, at: number): boolean =>
  matchesAt(DEFANG_TOKEN, text, at) || matchesAt(DEFANG_TOKEN, text, at - 1);

/**
 * Undoes defanging and escaping, and drops invisible characters. `hxxp` is left to the URL reader. The search for
 * `<.>` and `.]` is slow and they are rare, so it can be left out.
 */
export function refang(written: string, isThorough = true): Refanged {
  if (written.length < SHORT_TEXT && !ANY_TOKEN_SIGN.test(written)) return { text: written, edits: NO_EDITS };

  const edits: number[] = [];
  const nextOpener = openerSearch(written, isThorough);
  // The finished pieces between defanged dots, and the piece that is being built.
  const pieces: string[] = [];
  let piece = '';
  let copied = 0;
  let length = 0;
  for (let at = nextOpener(0); at < written.length; at = nextOpener(Math.max(at + 1, copied))) {
    const isUsual = isBracketedDot(written, at) && codeAt(written, at + 3) !== 0x5d;
    let end = isUsual ? at + 3 : matchEnd(DEFANG_TOKEN, written, at);
    if (end < 0) continue;
    const replacement = isUsual ? '.' : replacementFor(written.slice(at, end));
    const standsInWord = isAlphanumeric(codeAt(written, at - 1)) && isAlphanumeric(codeAt(written, end));
    if (replacement === '.' && !standsInWord && written[at] !== '\\') [at, end] = withSlips(written, at, end, copied);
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
    token.replace(/[[({\\]|(?<=^\.).|^\]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`),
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
