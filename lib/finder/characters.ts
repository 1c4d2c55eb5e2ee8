// Character tests for the hot loops, which work on UTF-16 codes so that they allocate nothing.

export const SPACE = 0x20;
export const HYPHEN = 0x2d;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const COLON = 0x3a;
export const AT = 0x40;
export const BACKSLASH = 0x5c;
export const UNDERSCORE = 0x5f;

/** Gives 0 outside the text: one read out of bounds makes the engine drop its fast `charCodeAt` for good. */
export const codeAt = (text: string, at: number): number => (at >= 0 && at < text.length ? text.charCodeAt(at) : 0);

export const DIGIT = 1;
export const LOWER = 2;
export const UPPER = 4;
export const HEX = 8;
/** A hyphen or an underscore. */
export const JOINER = 16;

// Comparing ranges would cost a wrong branch guess on every other character of a hash or a generated name.
const CHARACTER_FLAGS = new Uint8Array(128)
  .fill(DIGIT | HEX, 0x30, 0x3a)
  .fill(UPPER, 0x41, 0x5b)
  .fill(UPPER | HEX, 0x41, 0x47)
  .fill(LOWER, 0x61, 0x7b)
  .fill(LOWER | HEX, 0x61, 0x67);
CHARACTER_FLAGS[HYPHEN] = CHARACTER_FLAGS[UNDERSCORE] = JOINER;

/** The bits above that hold for an ASCII character; none for any other. */
export const flagsOf = (code: number): number => (code < 0x80 ? CHARACTER_FLAGS[code]! : 0);

export const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;
export const isLetter = (code: number): boolean => (flagsOf(code) & (LOWER | UPPER)) > 0;
export const isAlphanumeric = (code: number): boolean => (flagsOf(code) & (LOWER | UPPER | DIGIT)) > 0;
export const isHex = (code: number): boolean => (flagsOf(code) & HEX) > 0;

const LETTER = /[\p{L}\p{M}\p{Nd}]/u;

/** A letter, accent or digit beyond ASCII. */
export const isNonAsciiLetter = (code: number): boolean => code >= 0xc0 && LETTER.test(String.fromCharCode(code));

/** Thai, Lao, Chinese, Japanese and Korean put no space between a name and the word next to it. */
export const isUnspacedScript = (code: number): boolean =>
  (code >= 0xe00 && code <= 0xeff) || (code >= 0x2e80 && code <= 0xd7ff) || (code >= 0xf900 && code <= 0xffef);

/** Whether the character would make one word with an ASCII letter beside it. */
export const joinsWord = (code: number): boolean =>
  code < 0x80 ? isAlphanumeric(code) : !isUnspacedScript(code) && isNonAsciiLetter(code);

/** Where a sticky pattern that starts at `at` ends, or -1. */
export function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** Tests a sticky pattern at `at`. A pattern that is one lookbehind tests the text before it. */
export function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** The next place of a character, or the end of the text. The engine's search is far faster than any pattern. */
export function indexOrEnd(text: string, character: string, from: number): number {
  // Spares a long run of the character one call each.
  if (codeAt(text, from) === character.charCodeAt(0)) return from;
  const at = text.indexOf(character, from);
  return at < 0 ? text.length : at;
}
