import {
  AT,
  DOT,
  HYPHEN,
  UNDERSCORE,
  codeAt,
  isAlphanumeric,
  isForeignLetter,
  isLetter,
  isUnspacedScript,
  isUpper,
  matchEnd,
  matchesAt,
} from './characters';
import { skipEscape } from './escapes';
import type { Found } from './indicator';
import { judgeName } from './name-evidence';
import type { Doubts } from './name-lists';
import { addPort } from './port';
import type { Plain } from './refang';
import { tldKind } from './tlds';
import { addPath } from './url';

const LONGEST_NAME = 253;
const LABELS = /^(?:(?!-)[a-z\d_-]{1,63}\.)+[a-z][a-z\d-]{0,62}$/;
const PUNYCODE_TAIL = /(?<=\.xn)--[a-z\d-]{1,59}/iy;
// The name goes on, or it is the local part of a mail address.
const GOES_ON = /[\w-]{0,63}\.\w|(?:[+-][\w.+=-]{0,63})?@[\w[]/y;
// `example.com.The next sentence`
const SENTENCE_AFTER_HOST = /(?<=[a-z\d]\.(?:com|net|org))\.[A-Z][a-z]+(?: |$)/y;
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

/** Walks on over letters beyond ASCII, which the scanner does not. */
function labelEnd(text: string, dot: number, from: number): number {
  if (codeAt(text, from) === HYPHEN) return Math.max(from, matchEnd(PUNYCODE_TAIL, text, from));
  const isUnspaced = isUnspacedScript(codeAt(text, dot + 1));
  let end = from;
  for (let code = codeAt(text, end); end - dot < 64; code = codeAt(text, ++end)) {
    const belongs = code < 0x80 ? !isUnspaced && isAlphanumeric(code) : isUnspacedScript(code) === isUnspaced;
    if (!belongs || (code >= 0x80 && !isForeignLetter(code))) break;
  }
  return end;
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
    } else if (!isAlphanumeric(code) && code !== HYPHEN && code !== UNDERSCORE) break;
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
export function readDomain(plain: Plain, dot: number, seen: number, doubts: Doubts): Found | undefined {
  const { text } = plain;
  if (isUpper(text.charCodeAt(dot + 1)) && matchesAt(SENTENCE_AFTER_HOST, text, dot)) {
    return readDomain(plain, dot - 4, dot, doubts);
  }
  const end = labelEnd(text, dot, seen);
  const kind = tldKind(text.slice(dot + 1, end).toLowerCase());
  if (!kind) return undefined;
  const next = codeAt(text, end);
  // `example.com-hosted` is prose, but `.panel.cm-search` is a selector.
  if (next === HYPHEN && kind !== 'classic' && isLetter(codeAt(text, end + 1))) return undefined;
  const mayGoOn = next === HYPHEN || next === AT || next === 0x2b || next === UNDERSCORE || end > seen;
  if ((mayGoOn || text.charCodeAt(dot + 1) > 0x7f) && matchesAt(GOES_ON, text, end)) return undefined;

  const start = nameStart(text, dot, end);
  if (start < 0) return undefined;
  const written = text.slice(start, end);
  const lowerCase = written.toLowerCase();
  const value = domainValue(lowerCase);
  const verdict = value ? judgeName(plain, { written, lowerCase, kind, start, end }) : 'no';
  if (!value || verdict === 'no') return undefined;

  const name: Found = { type: 'domain', value, start, end };
  if (verdict !== 'host') {
    doubts.set(name, verdict);
    return name;
  }
  const host = addPort(text, name);
  // What follows `/var/www/example.com` is more of that path.
  return next <= 0x22 || matchesAt(IN_FILE_PATH_OR_MAIL, text, start) ? host : addPath(text, host);
}
