import { BACKSLASH, codeAt, joinsWord, matchEnd, matchesAt } from './characters';

const PERCENT = 0x25;
const SEMICOLON = 0x3b;
const BRACKET = 0x5b;

// A backslash or percent escape, or a terminal's colour code.
const AFTER_ESCAPE =
  /(?<=(?<!\\)\\[bnrt]|\\u[\da-f]{4}|\\x[\da-f]{2}|%(?:25)?[0-7][\da-f]|(?:\p{Cc}|033|1b)\[[\d;]{0,12}m)/iuy;
const COLOUR_END = /\d{0,3}m/y;
const IN_WINDOWS_PATH = /(?<=(?:\b[a-z]:|%\w{1,20}%|\\\\[\w.$-]{1,63}|(?<![\w.])\.\.?)\\(?:[^\s"]{0,120}?\\)?)/iy;

/** Whether `at` follows a backslash of `C:\temp\new`, where `\t` and `\n` are not escapes. */
export const isInWindowsPath = (text: string, at: number): boolean => matchesAt(IN_WINDOWS_PATH, text, at);

/** Whether an escape such as `\n`, `\u003e` or `%20` ends at `at`. Its last letter is not part of the next word. */
function followsEscape(text: string, at: number): boolean {
  if (!matchesAt(AFTER_ESCAPE, text, at)) return false;
  return codeAt(text, at - 2) !== BACKSLASH || !isInWindowsPath(text, at - 1);
}

/** Whether a word can start at `at`: no letter or digit comes before it, other than the end of an escape. */
export const startsWord = (text: string, at: number): boolean =>
  !joinsWord(codeAt(text, at - 1)) || followsEscape(text, at);

/**
 * If a run of letters and digits starts inside an escape or a terminal colour code, returns the offset after that
 * escape. Otherwise returns `start`.
 */
export function skipEscape(text: string, start: number): number {
  const before = codeAt(text, start - 1);
  if (before === BRACKET || before === SEMICOLON) {
    const end = matchEnd(COLOUR_END, text, start);
    return end > 0 && followsEscape(text, end) ? end : start;
  }
  if (before !== BACKSLASH && before !== PERCENT) return start;
  for (let length = 5; length > 0; length--) if (followsEscape(text, start + length)) return start + length;
  return start;
}
