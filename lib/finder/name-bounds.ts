// Finds where a dotted name starts and ends, by searching in both directions from its last dot.
import {
  AT,
  DIGIT,
  DOT,
  HYPHEN,
  JOINER,
  LOWER,
  SPACE,
  UNDERSCORE,
  UPPER,
  codeAt,
  isNonAsciiLetter,
  isLetter,
  isUnspacedScript,
  joinsWord,
  matchEnd,
  matchesAt,
  flagsOf,
} from './characters';
import { skipEscape } from './escapes';

export const MAX_NAME_LENGTH = 253;
export const MAX_LABEL_LENGTH = 63;
const PLUS = 0x2b;
const PUNYCODE_TAIL = /(?<=\.xn)--[a-z\d-]{1,59}/iy;
// Matches if the label or the name continues, or if it is the local part of an e-mail address. `@SSL` and `@80` are
// exceptions, because they end a WebDAV host.
const NAME_CONTINUES = /_[a-z\d]|[\w-]{0,63}\.\w|(?:[+-][\w.+=-]{0,63})?@(?!SSL\b|\d{2,5}\\)[\w[]/iy;
// `example.com.The next sentence`
const BEFORE_SENTENCE = /(?<=com|net|org)\.[A-Z][a-z]+ /y;

/** The end of the label after `dot`, or -1 if more of the name follows it. */
export function lastLabelEnd(text: string, dot: number): number {
  let end = dot + 1;
  while (isLetter(codeAt(text, end))) end++;
  let next = codeAt(text, end);
  if (next <= SPACE) return end;
  if (next === HYPHEN) end = Math.max(end, matchEnd(PUNYCODE_TAIL, text, end));
  else if (next > 0x7f) {
    const isUnspaced = end === dot + 1 && isUnspacedScript(next);
    while (isUnspaced ? isUnspacedScript(next) && isNonAsciiLetter(next) : joinsWord(next)) next = codeAt(text, ++end);
  }
  next = codeAt(text, end);
  if (next === DOT) {
    const after = codeAt(text, end + 1);
    if (flagsOf(after) & UPPER && matchesAt(BEFORE_SENTENCE, text, end)) return end;
    return after === UNDERSCORE || joinsWord(after) ? -1 : end;
  }
  const mayContinue = next === HYPHEN || next === AT || next === PLUS || next === UNDERSCORE;
  return flagsOf(next) & DIGIT || (mayContinue && matchesAt(NAME_CONTINUES, text, end)) ? -1 : end;
}

/**
 * Returns the start of a name that has only lower-case ASCII labels, and so is already canonical. Returns -1 for any
 * other name.
 */
export function simpleNameStart(text: string, dot: number, end: number): number {
  for (let at = dot + 1; at < end; at++) if (!(flagsOf(text.charCodeAt(at)) & LOWER)) return -1;
  for (let labelEnd = dot; dot - labelEnd < MAX_NAME_LENGTH - 2 * MAX_LABEL_LENGTH;) {
    let start = labelEnd;
    let code = codeAt(text, start - 1);
    while (flagsOf(code) & (LOWER | DIGIT | JOINER) && labelEnd - start < MAX_LABEL_LENGTH)
      code = codeAt(text, --start - 1);
    if (start === labelEnd || flagsOf(text.charCodeAt(start)) & JOINER) return -1;
    if (code !== DOT) return flagsOf(code) || code > 0x7f || skipEscape(text, start) > start ? -1 : start;
    labelEnd = start - 1;
  }
  return -1;
}

/** Walks back from the last dot to the start of the name. Returns -1 if the run is too long to be a name. */
export function nameStart(text: string, dot: number, end: number): number {
  let start = dot;
  // A CJK label looks the same as the sentence around it, so it counts only if the name is separated from that
  // sentence.
  const standsApart = !isNonAsciiLetter(codeAt(text, end));
  for (let after = DOT; start > 0; start--) {
    if (end - start > 2 * MAX_NAME_LENGTH) return -1;
    const code = text.charCodeAt(start - 1);
    if (code >= 0x80) {
      if (!isNonAsciiLetter(code)) break;
      const isLabel = standsApart && (isUnspacedScript(after) || start === dot);
      if (isUnspacedScript(code) && !isLabel) break;
    } else if (code === DOT) {
      if (after === DOT || after === HYPHEN) break;
    } else if (!flagsOf(code)) break;
    after = code;
  }
  start = skipEscape(text, start);
  // A leading underscore is part of a name such as `_dmarc`, unless a second underscore after the name makes it
  // emphasis.
  const isEmphasised = codeAt(text, end) === UNDERSCORE;
  for (; start < dot; start++) {
    const code = text.charCodeAt(start);
    if (code !== DOT && code !== HYPHEN && !(code === UNDERSCORE && isEmphasised)) break;
  }
  return start < dot ? start : -1;
}
