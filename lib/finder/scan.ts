import { SLASH, codeAt, isDigit, nextPlace } from './characters';
import { addCves } from './cve';
import { readDomain } from './domain';
import { addHashes } from './hash';
import type { Found } from './indicator';
import { readIpv4 } from './ipv4';
import { readIpv6 } from './ipv6';
import { settleDoubts, type Doubts } from './name-lists';
import { refang, restoreSpans, type Plain } from './refang';
import { readUrl } from './url';

/** `::1` */
const SHORTEST = 3;

/** Most texts leave their map empty, and making one is a large part of a table cell's cost. */
let spareDoubts: Doubts | undefined;

function readAtDot(plain: Plain, dot: number, doubts: Doubts): Found | undefined {
  const next = codeAt(plain.text, dot + 1);
  if (isDigit(next)) return readIpv4(plain.text, dot);
  return next > 0x40 ? readDomain(plain, dot, doubts) : undefined;
}

const readAtColon = (text: string, colon: number): Found | undefined =>
  codeAt(text, colon + 1) === SLASH ? readUrl(text, colon) : readIpv6(text, colon);

/** The longest span wins: `192.0.2.1.example.com` began as an address. A doubtful `192.0.2.1.zip` does not. */
function makeRoom(found: Found, finds: Found[], doubts: Doubts): boolean {
  const last = finds.at(-1)!;
  if (found.start > last.start || found.end <= last.end) return false;
  if (last.type === 'ipv4' && doubts.delete(found.start)) return false;
  while (finds.length && finds.at(-1)!.end > found.start) finds.pop();
  return true;
}

/** Every host and URL holds a dot or a colon, so the scan leaps from one to the next and reads outwards from there. */
function findHostsAndUrls(plain: Plain): Found[] {
  const { text } = plain;
  let dot = nextPlace(text, '.', 0);
  let colon = nextPlace(text, ':', 0);
  // The two meet only at the end of the text.
  if (dot === colon) return [];
  let finds: Found[] = [];
  const doubts: Doubts = spareDoubts ?? new Map();
  spareDoubts = undefined;
  let reached = 0;
  while (dot !== colon) {
    let from = Math.min(dot, colon) + 1;
    const found = dot < colon ? readAtDot(plain, dot, doubts) : readAtColon(text, colon);
    if (found && (found.start >= reached || makeRoom(found, finds, doubts))) {
      // Most texts have one find, and a first `push` would make room for many.
      if (finds.length) finds.push(found);
      else finds = [found];
      reached = found.end;
      from = Math.max(from, reached);
    }
    if (dot < from) dot = nextPlace(text, '.', from);
    if (colon < from) colon = nextPlace(text, ':', from);
  }
  if (doubts.size) return settleDoubts(text, finds, doubts);
  spareDoubts = doubts;
  return finds;
}

/** Every indicator in the text, in order and without overlaps. */
export function findIndicators(text: string): Found[] {
  if (text.length < SHORTEST) return [];
  const plain = refang(text);
  const finds = addHashes(plain.text, addCves(plain.text, findHostsAndUrls(plain)));
  restoreSpans(plain, finds);
  return finds;
}
