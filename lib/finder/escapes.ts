import { BACKSLASH, codeAt, joinsWord, matchesAt } from './characters';

const PERCENT = 0x25;
const BRACKET = 0x5b;
const ESCAPE = 0x1b;

const AFTER_ESCAPE = /(?<=(?<!\\)\\[nrt]|\\u[\da-f]{4}|\\x[\da-f]{2}|%(?:25)?[0-7][\da-f])/iy;
const IN_WINDOWS_PATH = /(?<=(?:\b[a-z]:|%\w{1,20}%|\\\\[\w.$-]{1,63}|(?<![\w.])\.\.?)\\(?:[^\s"]{0,120}\\)?)/iy;
const COLOUR = /[\d;]{1,12}m/y;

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

/** Steps over the rest of an escape or terminal colour that a run of letters and digits began in. */
export function skipEscape(text: string, start: number): number {
  const before = codeAt(text, start - 1);
  if (before === BRACKET && codeAt(text, start - 2) === ESCAPE && matchesAt(COLOUR, text, start)) {
    return COLOUR.lastIndex;
  }
  if (before !== BACKSLASH && before !== PERCENT) return start;
  for (let length = 5; length > 0; length--) if (followsEscape(text, start + length)) return start + length;
  return start;
}
