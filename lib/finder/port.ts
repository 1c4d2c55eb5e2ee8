import { COLON, DOT, SLASH, codeAt, isDigit, isLetter, matchEnd, matchesAt } from './characters';
import type { Found } from './indicator';

const MAX_PORT = 65535;
const TCPDUMP_PORT = /\.\d{1,5}(?=:(?!\d)| >| &gt;)/y;
const SLASH_NUMBER = /\/\d{1,5}(?![\w/?%=]|[.-]\w)/y;
// Cisco ASA names the interface before the address: `dst dmz:192.0.2.1/22`.
const AFTER_INTERFACE = /(?<=(?:\b(?:src|dst|for|to|from) [\w.-]{1,40}|(?:side|dmz|identity)[\w-]{0,20}):)/iy;

/** Extends a find to include the one-character separator and the port, which ends at `end`. */
function withPort(text: string, found: Found, end: number): Found {
  const port = Number(text.slice(found.end + 1, end));
  return port > MAX_PORT ? found : { type: found.type, value: found.value, port, start: found.start, end };
}

/** Adds a `:443` that follows the find. */
export function addPort(text: string, found: Found): Found {
  if (codeAt(text, found.end) !== COLON) return found;
  let end = found.end + 1;
  while (end <= found.end + 6 && isDigit(codeAt(text, end))) end++;
  const next = codeAt(text, end);
  // The digits are not a port if they continue as a word, a decimal or another address.
  const continues = isDigit(next) || isLetter(next) || (next === DOT && isDigit(codeAt(text, end + 1)));
  return end === found.end + 1 || continues ? found : withPort(text, found, end);
}

/**
 * Adds a port written as tcpdump's `.443` or Cisco's `/443`. A number that is small enough to be a prefix length is
 * read as CIDR, unless a Cisco interface name comes before the address.
 */
export function addLogPort(text: string, found: Found, maxPrefixLength: number): Found {
  const separator = codeAt(text, found.end);
  if (separator !== DOT && separator !== SLASH) return found;
  const end = matchEnd(separator === DOT ? TCPDUMP_PORT : SLASH_NUMBER, text, found.end);
  if (end < 0) return found;
  const isPrefix = separator === SLASH && Number(text.slice(found.end + 1, end)) <= maxPrefixLength;
  return isPrefix && !matchesAt(AFTER_INTERFACE, text, found.start) ? found : withPort(text, found, end);
}
