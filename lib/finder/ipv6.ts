import { COLON, DOT, UNDERSCORE, codeAt, isDigit, isHex, joinsWord, matchEnd, matchesAt } from './characters';
import { skipEscape, startsWord } from './escapes';
import type { Found, Indicator } from './indicator';
import { ipv4Value } from './ipv4';
import { addLogPort, addPort } from './port';
import { addPath } from './url';

const MAX_LENGTH = 45;
const HALF = '(?:[\\da-f]{1,4}(?::[\\da-f]{1,4})*)?';
const GROUPS = new RegExp(`^${HALF}(?:::${HALF})?$`, 'i');
// Matches from the first colon: seven more groups, or five groups and an IPv4 address. A key fingerprint or a pair of
// MAC addresses has more groups and does not match.
const MANY_GROUPS = /(?::[\da-f]{1,4}){6}(?:\.|:[\da-f]{1,4}(?!:?[\da-f]))/iy;
const DOTTED_TAIL = /(?:\.\d{1,3}){3}(?!\d)/y;
const ZONE_AND_BRACKET = /(?:%[\w.-]{1,32})?\]/y;
// A `::` with a short group or none on each side is a scope operator or a slice: `a::b`, `items[1::2]`.
const LIKE_CODE = /^[\da-f]{0,2}::[\da-f]{0,2}$|^[a-f]*::[a-f]*$/i;
// Eight pairs are a storage port name or an EUI-64.
const BYTE_PAIRS = /^(?:\w\w:){7}\w\w$/;
const AFTER_SUBSCRIPT = /(?<=[\w)\]]\[)/y;

/**
 * Parses the eight groups in a single pass. Speed matters, because a table can show a hundred addresses on one screen.
 */
function groupsOf(written: string): number[] | undefined {
  if (!GROUPS.test(written)) return undefined;
  const groups = [0, 0, 0, 0, 0, 0, 0, 0];
  let count = 0;
  let gap = -1;
  for (let at = 0; at < written.length; at++) {
    const code = written.charCodeAt(at);
    if (code !== COLON) {
      if (at === 0 || codeAt(written, at - 1) === COLON) count++;
      if (count > 8) return undefined;
      groups[count - 1] = groups[count - 1]! * 16 + (isDigit(code) ? code - 0x30 : (code | 0x20) - 0x57);
    } else if (codeAt(written, at - 1) === COLON) gap = count;
  }
  if (gap < 0) return count === 8 ? groups : undefined;
  return count < 8 ? groups.copyWithin(gap + 8 - count, gap, count).fill(0, gap, gap + 8 - count) : undefined;
}

/** RFC 5952: the first of the longest runs of two or more zero groups becomes `::`. */
function shorten(groups: number[]): string {
  let longest = 1;
  let start = -1;
  for (let at = 0, run = 0; at < 8; at++) {
    run = groups[at] ? 0 : run + 1;
    if (run <= longest) continue;
    longest = run;
    start = at + 1 - run;
  }
  let text = '';
  for (let at = 0; at < 8; at += at === start ? longest : 1) {
    if (at === start) text += at ? ':' : '::';
    else text += groups[at]!.toString(16) + (at < 7 ? ':' : '');
  }
  return text;
}

/** Writes an IPv4 address at the end as two groups. */
function withHexTail(written: string): string {
  const [, head, dotted] = /^(.*:)(\d+(?:\.\d+){3})$/.exec(written) ?? [];
  const octets = dotted && ipv4Value(dotted, 0, dotted.length)?.split('.');
  if (!octets) return written;
  const pair = (at: number) => (Number(octets[at]) * 256 + Number(octets[at + 1])).toString(16);
  return `${head}${pair(0)}:${pair(2)}`;
}

/** Reads exactly one address. An IPv4-mapped address gives its IPv4 address. */
export function parseIpv6(written: string): Indicator | undefined {
  const groups = groupsOf(written.includes('.') ? withHexTail(written) : written);
  if (!groups) return undefined;
  if (groups[5] !== 0xffff || groups.slice(0, 5).some(Boolean)) return { type: 'ipv6', value: shorten(groups) };
  const mapped = groups.slice(6).flatMap((group) => [group >> 8, group & 0xff]);
  return { type: 'ipv4', value: mapped.join('.') };
}

const isAddressCode = (code: number): boolean => code === COLON || isHex(code);

/** Whether the colon starts a `::` or the many groups of a full address. A time of day has neither. */
function isLikely(text: string, colon: number): boolean {
  const next = codeAt(text, colon + 1);
  if (next === COLON) return codeAt(text, colon + 2) !== COLON;
  return isHex(next) && isHex(codeAt(text, colon - 1)) && matchesAt(MANY_GROUPS, text, colon);
}

/** Reads the address around the colon at `colon`. */
export function readIpv6(text: string, colon: number): Found | undefined {
  if (!isLikely(text, colon)) return undefined;
  let start = colon;
  let end = colon + 1;
  while (end - start <= MAX_LENGTH && isAddressCode(codeAt(text, end))) end++;
  while (end - start <= MAX_LENGTH && isAddressCode(codeAt(text, start - 1))) start--;
  if (end - start > MAX_LENGTH || joinsWord(codeAt(text, end))) return undefined;

  // The run may begin with the end of a label (`src:`, `IPv6:`) and end with the colon of a sentence.
  start = skipEscape(text, start);
  const isLabelled = !startsWord(text, start) || codeAt(text, start - 1) === DOT;
  if (isLabelled || (codeAt(text, start) === COLON && codeAt(text, start + 1) !== COLON)) {
    start = text.indexOf(':', start) + 1;
  }
  if (codeAt(text, end - 1) === COLON && codeAt(text, end - 2) !== COLON) end--;
  else if (isDigit(codeAt(text, end - 1))) end = Math.max(end, matchEnd(DOTTED_TAIL, text, end));
  if (end - start < 3 || codeAt(text, end) === UNDERSCORE) return undefined;

  const written = text.slice(start, end);
  const isLoopback = written === '::1' && !matchesAt(AFTER_SUBSCRIPT, text, start);
  const parsed = (isLoopback || !(LIKE_CODE.test(written) || BYTE_PAIRS.test(written))) && parseIpv6(written);
  if (!parsed) return undefined;

  const address: Found = { type: parsed.type, value: parsed.value, start, end };
  const closed = text[start - 1] === '[' ? matchEnd(ZONE_AND_BRACKET, text, end) : -1;
  if (closed < 0) return addLogPort(text, addPort(text, address), 128);
  const bracketed = addPort(text, { ...address, start: start - 1, end: closed });
  return bracketed.port === undefined ? address : addPath(text, bracketed);
}
