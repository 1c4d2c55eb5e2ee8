import { SLASH, codeAt, isDigit, indexOrEnd } from './characters';
import { addCves } from './cve';
import { readDomain } from './domain';
import { addHashes } from './hash';
import type { Found } from './indicator';
import { readIpv4 } from './ipv4';
import { readIpv6 } from './ipv6';
import { resolveUncertainNames, type UncertainNames } from './name-lists';
import { refang, restoreSpans, type Refanged } from './refang';
import { readUrl } from './url';

/** `::1` */
const MIN_LENGTH = 3;

/** Most texts leave their map empty, and making one is a large part of a table cell's cost. */
let reusableMap: UncertainNames | undefined;

function readAtDot(refanged: Refanged, dot: number, uncertain: UncertainNames): Found | undefined {
  const next = codeAt(refanged.text, dot + 1);
  if (isDigit(next)) return readIpv4(refanged.text, dot);
  return next > 0x40 ? readDomain(refanged, dot, uncertain) : undefined;
}

const readAtColon = (text: string, colon: number): Found | undefined =>
  codeAt(text, colon + 1) === SLASH ? readUrl(text, colon) : readIpv6(text, colon);

/** The longest span wins: `192.0.2.1.example.com` began as an address. A doubtful `192.0.2.1.zip` does not. */
function replaceOverlapped(found: Found, finds: Found[], uncertain: UncertainNames): boolean {
  const last = finds.at(-1)!;
  if (found.start > last.start || found.end <= last.end) return false;
  if (last.type === 'ipv4' && uncertain.delete(found.start)) return false;
  while (finds.length && finds.at(-1)!.end > found.start) finds.pop();
  return true;
}

/** Every host and URL holds a dot or a colon, so the scan leaps from one to the next and reads outwards from there. */
function findHostsAndUrls(refanged: Refanged): Found[] {
  const { text } = refanged;
  let dot = indexOrEnd(text, '.', 0);
  let colon = indexOrEnd(text, ':', 0);
  // The two meet only at the end of the text.
  if (dot === colon) return [];
  let finds: Found[] = [];
  const uncertain: UncertainNames = reusableMap ?? new Map();
  reusableMap = undefined;
  let reached = 0;
  while (dot !== colon) {
    let from = Math.min(dot, colon) + 1;
    const found = dot < colon ? readAtDot(refanged, dot, uncertain) : readAtColon(text, colon);
    if (found && (found.start >= reached || replaceOverlapped(found, finds, uncertain))) {
      // Most texts have one find, and a first `push` would make room for many.
      if (finds.length) finds.push(found);
      else finds = [found];
      reached = found.end;
      from = Math.max(from, reached);
    }
    if (dot < from) dot = indexOrEnd(text, '.', from);
    if (colon < from) colon = indexOrEnd(text, ':', from);
  }
  if (uncertain.size) return resolveUncertainNames(text, finds, uncertain);
  reusableMap = uncertain;
  return finds;
}

/** Every indicator in the text, in order and without overlaps. */
export function findIndicators(text: string): Found[] {
  if (text.length < MIN_LENGTH) return [];
  const refanged = refang(text);
  const finds = addHashes(refanged.text, addCves(refanged.text, findHostsAndUrls(refanged)));
  restoreSpans(refanged, finds);
  return finds;
}
