import { DOT, SLASH, codeAt, isAlphanumeric, isDigit, joinsWord, matchesAt } from './characters';
import { skipEscape, startsWord } from './escapes';
import type { Found } from './indicator';
import { addLogPort, addPort } from './port';
import { addPath } from './url';
import { isVersion } from './versions';

const ZERO = 0x30;
// A prefix length, a netmask or a second address, none of which is a path.
const NOT_A_PATH = /\/(?:\d{1,3}(?:\.\d{1,3}){3}|\d{1,2})(?![\w/?%]|\.\w)/y;

/** The canonical form of the four dotted numbers between the offsets, if each is an octet. */
export function ipv4Value(text: string, start: number, end: number): string | undefined {
  let octet = 0;
  let digits = 0;
  let isPadded = false;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code === DOT) {
      octet = digits = 0;
      continue;
    }
    if (digits && !octet) isPadded = true;
    octet = octet * 10 + code - ZERO;
    if (octet > 255 || ++digits > 3) return undefined;
  }
  const written = text.slice(start, end);
  return isPadded ? written.split('.').map(Number).join('.') : written;
}

/** Reads the address whose first dot is at `dot`. */
export function readIpv4(text: string, dot: number): Found | undefined {
  if (!isDigit(codeAt(text, dot - 1))) return undefined;
  // The text after the dot is checked first, because that rejects a decimal or a short version number within a few
  // characters.
  let end = dot;
  for (let octets = 1; octets < 4; octets++) {
    if (codeAt(text, end) !== DOT) return undefined;
    const from = ++end;
    while (end - from < 3 && isDigit(codeAt(text, end))) end++;
    if (end === from) return undefined;
  }
  let start = dot;
  while (isDigit(codeAt(text, start - 1))) start--;
  // Part of a longer dotted run: an OID, or a library's `.so.1.2.3.4`.
  if (codeAt(text, start - 1) === DOT && isAlphanumeric(codeAt(text, start - 2))) return undefined;
  start = skipEscape(text, start);
  if (start >= dot || !startsWord(text, start)) return undefined;

  const next = codeAt(text, end);
  const value = joinsWord(next) ? undefined : ipv4Value(text, start, end);
  if (!value || isVersion(text, start, end)) return undefined;

  const address: Found = { type: 'ipv4', value, start, end };
  if (next !== DOT && next !== SLASH) return addPath(text, addPort(text, address));
  const logged = addLogPort(text, address, 32);
  if (logged !== address) return logged;
  if (next === DOT) return isDigit(codeAt(text, end + 1)) ? undefined : address;
  return matchesAt(NOT_A_PATH, text, end) ? address : addPath(text, address);
}
