import { COLON, DOT, SLASH, isDigit } from './characters';
import { addCves } from './cve';
import { readDomain } from './domain';
import { addHashes } from './hash';
import type { Found } from './indicator';
import { readIpv4 } from './ipv4';
import { readIpv6 } from './ipv6';
import { settleDoubts, type Doubts } from './name-lists';
import { refang, restoreSpans, type Plain } from './refang';
import { readUrl } from './url';

/**
 * The likely places. Each starts at a dot or a colon and has a bounded length, so the engine's native loop passes
 * over everything else, decimals and times included, and never backtracks far.
 */
const LIKELY = new RegExp(
  [
    // The last three octets of an IPv4 address, up to the first digit of the last.
    '\\.\\d{1,3}\\.\\d{1,3}\\.\\d',
    // The last label of a name, or its first letter if that is not ASCII.
    '\\.[A-Za-z]{2,24}(?!_?[A-Za-z\\d]|\\.\\w)',
    '\\.[\\u0370-\\u1fff\\u3040-\\ud7af]',
    '://',
    // IPv6, shortened or in full.
    '::(?!:)',
    ':(?:[\\dA-Fa-f]{1,4}:){5}',
  ].join('|'),
  'g',
);

/** `::1` */
const SHORTEST = 3;

/** Picks the reader by how the likely place ends. */
function readAround(plain: Plain, end: number, doubts: Doubts): Found | undefined {
  const { text } = plain;
  const last = text.charCodeAt(end - 1);
  if (isDigit(last)) return readIpv4(text, end - 1);
  if (last === SLASH) return readUrl(text, end - 3);
  if (last === COLON) return readIpv6(text, end - 1);
  let dot = end - 2;
  while (text.charCodeAt(dot) !== DOT) dot--;
  return readDomain(plain, dot, end, doubts);
}

function findHostsAndUrls(plain: Plain): Found[] {
  const finds: Found[] = [];
  const doubts: Doubts = new Map();
  let reached = 0;
  LIKELY.lastIndex = 0;
  while (LIKELY.test(plain.text)) {
    const found = readAround(plain, LIKELY.lastIndex, doubts);
    if (!found) continue;
    if (found.start < reached) {
      // The longest span wins: `192.0.2.1.example.com` began as an address.
      if (found.start > finds.at(-1)!.start) continue;
      while (finds.length && finds.at(-1)!.end > found.start) finds.pop();
    }
    finds.push(found);
    reached = found.end;
    if (reached > LIKELY.lastIndex) LIKELY.lastIndex = reached;
  }
  return doubts.size ? settleDoubts(plain.text, finds, doubts) : finds;
}

/** Every indicator in the text, in order and without overlaps. */
export function findIndicators(text: string): Found[] {
  if (text.length < SHORTEST) return [];
  const plain = refang(text);
  const finds = addHashes(plain.text, addCves(plain.text, findHostsAndUrls(plain)));
  restoreSpans(plain, finds);
  return finds;
}
