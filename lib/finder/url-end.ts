// Finds where a URL ends. Most punctuation is legal in a URL, so each character is judged by the text around it.
import { codeAt, isAlphanumeric, isNonAsciiLetter, isUnspacedScript, matchEnd, matchesAt } from './characters';

const ORDINARY = /[\w/.%=:@~#$!*^-]*/y;
const CLOSING_PUNCTUATION = ".,;:!?'*";
// These characters end emphasis only if the same character comes directly before the URL.
const EMPHASIS = '_~+';
const BRACKETS = '([{)]}';
const CLOSED_SOON = [/[^\s)]{0,200}\)/y, /[^\s\]]{0,200}\]/y, /[^\s}]{0,200}\}/y];
// An escaped quote, bracket or space, or the shell's `&&`.
const ENDING_AMPERSAND = /&(?:(?:amp;)?(?:quot|apos|[lg]t|nbsp|#0?3[49]|#x2[27]);|&)/iy;
const EMPTY_PARAMETER = /&{2,4}[\w.-]{1,40}=/y;
const NEXT_FIELD = /.(?:(?:h[tx]{2}ps?|f[tx]p):\/\/|\d{4}-\d\d-\d\d|\d{1,3}(?:\.\d{1,3}){3}|["'])/iy;
// A path rarely continues with a separator after a file name or a slash, except for a parameter such as `;jsessionid=`.
const AFTER_FILE_NAME = /(?<=\.[a-z][a-z\d]{1,4}|\/)(?!;\w{1,40}=|;\w{0,99}!)/iy;

/** Whether a comma, semicolon or bar separates the URL from the next field or command. */
function separates(text: string, at: number, opener: string, isInQuery: boolean): boolean {
  const sign = text[at];
  if (sign === opener || matchesAt(NEXT_FIELD, text, at)) return true;
  // Slack writes a link as `<url|label>`.
  if (sign === '|') return !isInQuery || opener === '<';
  return !isInQuery && opener !== '"' && matchesAt(AFTER_FILE_NAME, text, at);
}

/** The end of the URL that starts at `start` and whose path, query or fragment starts at `from`. */
export function urlEnd(text: string, start: number, from: number): number {
  const opener = start ? text[start - 1]! : ' ';
  let isInQuery = false;
  let depth = 0;
  let at = from;
  for (; ; at++) {
    at = matchEnd(ORDINARY, text, at);
    const code = codeAt(text, at);
    if (code <= 0x20) break;
    const sign = text[at]!;
    const bracket = BRACKETS.indexOf(sign);
    if (code > 0x7e) {
      const isProse = isUnspacedScript(code) && isAlphanumeric(codeAt(text, at - 1));
      if (isProse || !isNonAsciiLetter(code)) break;
    } else if (bracket >= 3) {
      if (!depth--) break;
    } else if (bracket >= 0) {
      // A template's placeholder is not part of the address.
      if (sign === '{' && text[at - 1] === '$' && !isInQuery) return at - 1;
      // A closing BBCode tag is not part of it either.
      if (text.startsWith('[/', at) || !matchesAt(CLOSED_SOON[bracket]!, text, at)) break;
      depth++;
    } else if (sign === '?') {
      isInQuery = true;
    } else if (sign === '&') {
      if (matchesAt(ENDING_AMPERSAND, text, at) && !(isInQuery && matchesAt(EMPTY_PARAMETER, text, at))) break;
      if (text.startsWith('amp;', at + 1)) at += 4;
    } else if (sign === '+') {
      if (opener === '+' && text[at + 1] === '+') break;
    } else if (sign === "'") {
      if (opener === "'" || !(depth || isAlphanumeric(codeAt(text, at + 1)))) break;
    } else if (!',;|'.includes(sign) || (!depth && separates(text, at, opener, isInQuery))) break;
  }

  // In an Adblock rule, a caret ends the address.
  if (opener === '|') at = from + text.slice(from, at).split('^')[0]!.length;
  for (; at > from; at--) {
    const last = text[at - 1]!;
    if (!CLOSING_PUNCTUATION.includes(last) && last !== '|' && !(last === opener && EMPHASIS.includes(last))) break;
  }
  return at;
}
