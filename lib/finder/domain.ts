import {
  AT,
  DIGIT,
  DOT,
  HYPHEN,
  JOINER,
  LOWER,
  SPACE,
  UNDERSCORE,
  codeAt,
  isForeignLetter,
  isLetter,
  isUnspacedScript,
  joinsWord,
  matchEnd,
  matchesAt,
  traitsOf,
} from './characters';
import { skipEscape } from './escapes';
import type { Found } from './indicator';
import { judgeName } from './name-evidence';
import type { Doubts } from './name-lists';
import { addPort } from './port';
import type { Plain } from './refang';
import { tldKind } from './tlds';
import { addPath, startsPath } from './url';

const LONGEST_NAME = 253;
const LONGEST_LABEL = 63;
const PLUS = 0x2b;
const LABELS = /^(?:(?!-)[a-z\d_-]{1,63}\.)+[a-z][a-z\d-]{0,62}$/;
const PUNYCODE_TAIL = /(?<=\.xn)--[a-z\d-]{1,59}/iy;
// The label or the name goes on, or it is the local part of a mail address. `@SSL` and `@80` end a WebDAV host.
const GOES_ON = /_[a-z\d]|[\w-]{0,63}\.\w|(?:[+-][\w.+=-]{0,63})?@(?!SSL\b|\d{2,5}\\)[\w[]/iy;
// `example.com.The next sentence`
const BEFORE_SENTENCE = /(?<=com|net|org)\.[A-Z][a-z]+ /y;
const IN_FILE_PATH_OR_MAIL = /(?<=[^/]\/|@)/y;

/** The canonical form of a lower-case host name of two or more labels, whatever its suffix. */
export function domainValue(name: string): string | undefined {
  let value = name;
  if (!LABELS.test(value)) {
    if (!/[\u0080-\uffff]/.test(value)) return undefined;
    try {
      value = new URL(`http://${name}`).hostname;
    } catch {
      return undefined;
    }
    if (!LABELS.test(value)) return undefined;
  }
  return value.length <= LONGEST_NAME ? value : undefined;
}

/** The end of the label after `dot`, or -1 if more of the name follows it. */
function lastLabelEnd(text: string, dot: number): number {
  let end = dot + 1;
  while (isLetter(codeAt(text, end))) end++;
  let next = codeAt(text, end);
  if (next <= SPACE) return end;
  if (next === HYPHEN) end = Math.max(end, matchEnd(PUNYCODE_TAIL, text, end));
  else if (next > 0x7f) {
    const isUnspaced = end === dot + 1 && isUnspacedScript(next);
    while (isUnspaced ? isUnspacedScript(next) && isForeignLetter(next) : joinsWord(next)) next = codeAt(text, ++end);
  }
  next = codeAt(text, end);
  if (next === DOT) {
    const after = codeAt(text, end + 1);
    return (after === UNDERSCORE || joinsWord(after)) && !matchesAt(BEFORE_SENTENCE, text, end) ? -1 : end;
  }
  const mayGoOn = next === HYPHEN || next === AT || next === PLUS || next === UNDERSCORE;
  return traitsOf(next) & DIGIT || (mayGoOn && matchesAt(GOES_ON, text, end)) ? -1 : end;
}

/** The start of a name of only lower-case ASCII labels, which is its own canonical form; -1 for any other. */
function simpleNameStart(text: string, dot: number): number {
  for (let labelEnd = dot; dot - labelEnd < LONGEST_NAME - 2 * LONGEST_LABEL;) {
    let start = labelEnd;
    let code = codeAt(text, start - 1);
    while (traitsOf(code) & (LOWER | DIGIT | JOINER) && labelEnd - start < LONGEST_LABEL)
      code = codeAt(text, --start - 1);
    if (start === labelEnd || traitsOf(text.charCodeAt(start)) & JOINER) return -1;
    if (code !== DOT) return traitsOf(code) || code > 0x7f || skipEscape(text, start) > start ? -1 : start;
    labelEnd = start - 1;
  }
  return -1;
}

/** Walks back from the last dot to the start of the name. Gives -1 if the run is too long to be one. */
function nameStart(text: string, dot: number, end: number): number {
  let start = dot;
  // A CJK label cannot be told from the sentence around it, so it counts only in a name that stands apart.
  const standsApart = !isForeignLetter(codeAt(text, end));
  for (let after = DOT; start > 0; start--) {
    if (end - start > 2 * LONGEST_NAME) return -1;
    const code = text.charCodeAt(start - 1);
    if (code >= 0x80) {
      if (!isForeignLetter(code)) break;
      const isLabel = standsApart && (isUnspacedScript(after) || start === dot);
      if (isUnspacedScript(code) && !isLabel) break;
    } else if (code === DOT) {
      if (after === DOT || after === HYPHEN) break;
    } else if (!traitsOf(code)) break;
    after = code;
  }
  start = skipEscape(text, start);
  // A leading underscore is part of `_dmarc`, unless another one closes it as emphasis.
  const isEmphasised = codeAt(text, end) === UNDERSCORE;
  for (; start < dot; start++) {
    const code = text.charCodeAt(start);
    if (code !== DOT && code !== HYPHEN && !(code === UNDERSCORE && isEmphasised)) break;
  }
  return start < dot ? start : -1;
}

/** Reads the name whose last label follows `dot`. One that only its neighbours can vouch for is noted in `doubts`. */
export function readDomain(plain: Plain, dot: number, doubts: Doubts): Found | undefined {
  const { text } = plain;
  const end = lastLabelEnd(text, dot);
  if (end < dot + 3 || end > dot + LONGEST_LABEL) return undefined;
  const tld = text.slice(dot + 1, end);
  const lowerKind = tldKind(tld);
  const kind = lowerKind ?? tldKind(tld.toLowerCase());
  const next = codeAt(text, end);
  // `example.com-hosted` is prose, but `.panel.cm-search` is a selector.
  if (!kind || (next === HYPHEN && kind !== 'classic' && isLetter(codeAt(text, end + 1)))) return undefined;

  const simpleStart = lowerKind && kind !== 'script' ? simpleNameStart(text, dot) : -1;
  const start = simpleStart < 0 ? nameStart(text, dot, end) : simpleStart;
  if (start < 0) return undefined;
  const written = text.slice(start, end);
  const lowerCase = simpleStart < 0 ? written.toLowerCase() : written;
  const value = simpleStart < 0 ? domainValue(lowerCase) : written;
  const verdict = value ? judgeName(plain, { written, lowerCase, kind, start, end }) : 'no';
  if (!value || verdict === 'no') return undefined;

  const name: Found = { type: 'domain', value, start, end };
  if (verdict !== 'host') {
    doubts.set(start, verdict);
    return name;
  }
  const host = addPort(text, name);
  // What follows `/var/www/example.com` is more of that path.
  return startsPath(text, host.end) && !matchesAt(IN_FILE_PATH_OR_MAIL, text, start) ? addPath(text, host) : host;
}
