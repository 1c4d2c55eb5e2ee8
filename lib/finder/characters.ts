// Character tests for the hot loops. They work on UTF-16 code units, so they allocate no memory.

export const SPACE = 0x20;
export const HYPHEN = 0x2d;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const COLON = 0x3a;
export const AT = 0x40;
export const BACKSLASH = 0x5c;
export const UNDERSCORE = 0x5f;

/**
 * Returns 0 outside the text. A single out-of-bounds read makes the engine stop using its fast `charCodeAt`
 * permanently.
 */
export const codeAt = (text: string, at: number): number => (at >= 0 && at < text.length ? text.charCodeAt(at) : 0);

export const DIGIT = 1;
export const LOWER = 2;
export const UPPER = 4;
export const HEX = 8;
/** A hyphen or an underscore. */
export const JOINER = 16;

// A lookup table is used because range comparisons would cause a branch misprediction on every second character of a
// hash or a generated name.
const CHARACTER_FLAGS = new Uint8Array(128)
  .fill(DIGIT | HEX, 0x30, 0x3a)
  .fill(UPPER, 0x41, 0x5b)
  .fill(UPPER | HEX, 0x41, 0x47)
  .fill(LOWER, 0x61, 0x7b)
  .fill(LOWER | HEX, 0x61, 0x67);
CHARACTER_FLAGS[HYPHEN] = CHARACTER_FLAGS[UNDERSCORE] = JOINER;

/** Returns the flags above for an ASCII character, and 0 for any other character. */
export const flagsOf = (code: number): number => (code < 0x80 ? CHARACTER_FLAGS[code]! : 0);

export const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;
export const isLetter = (code: number): boolean => (flagsOf(code) & (LOWER | UPPER)) > 0;
export const isAlphanumeric = (code: number): boolean => (flagsOf(code) & (LOWER | UPPER | DIGIT)) > 0;
export const isHex = (code: number): boolean => (flagsOf(code) & HEX) > 0;

const LETTER = /[\p{L}\p{M}\p{Nd}]/u;

/** Whether the character is a letter, accent or digit outside ASCII. */
export const isNonAsciiLetter = (code: number): boolean => code >= 0xc0 && LETTER.test(String.fromCharCode(code));

/** Thai, Lao, Chinese, Japanese and Korean put no space between a name and the word next to it. */
export const isUnspacedScript = (code: number): boolean =>
  (code >= 0xe00 && code <= 0xeff) || (code >= 0x2e80 && code <= 0xd7ff) || (code >= 0xf900 && code <= 0xffef);

/** Whether the character would form one word with an ASCII letter next to it. */
export const joinsWord = (code: number): boolean =>
  code < 0x80 ? isAlphanumeric(code) : !isUnspacedScript(code) && isNonAsciiLetter(code);

/** Returns the end of a sticky pattern's match at `at`, or -1 if it does not match. */
export function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** Tests a sticky pattern at `at`. A pattern that is only a lookbehind tests the text before `at`. */
export function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/**
 * Returns the next index of a character, or the length of the text if there is none. `indexOf` is much faster than a
 * regular expression.
 */
export function indexOrEnd(text: string, character: string, from: number): number {
  // In a long run of the same character, this avoids one `indexOf` call for each.
  if (codeAt(text, from) === character.charCodeAt(0)) return from;
  const at = text.indexOf(character, from);
  return at < 0 ? text.length : at;
}
