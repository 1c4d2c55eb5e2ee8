// The finder's main scan. It unescapes and refangs the text, and finds hosts and URLs, then CVE ids, then hashes. After
// each step the finds are sorted and do not overlap. Offsets refer to the refanged text until the last step converts them.
import { SLASH, codeAt, isDigit, indexOrEnd } from './characters';
import { addCves } from './cve';
import { readDomain } from './domain';
import { restoreSpans } from './edits';
import { withoutFragments } from './fragments';
import { addHashes } from './hash';
import type { Found } from './indicator';
import { readIpv4 } from './ipv4';
import { readIpv6 } from './ipv6';
import { resolveUncertainNames, type UncertainNames } from './name-lists';
import { withoutUsers } from './name-users';
import { isInRareToken, refang, type Refanged } from './refang';
import { unescape } from './unescape';
import { readUrl } from './url';

/** The length of the shortest indicator, `::1`. */
const MIN_LENGTH = 3;

/**
 * An empty map that is kept for the next call. Most texts leave the map empty, and creating one is a large part of the
 * cost of scanning a table cell.
 */
let reusableMap: UncertainNames | undefined;

/** Whether the scan met a defanged dot that the quick refanging left in the text. */
let hasRareToken = false;

const isCloser = (code: number): boolean => code === 0x5d || code === 0x3e || code === 0x29 || code === 0x7d;

function readAtDot(refanged: Refanged, dot: number, uncertain: UncertainNames): Found | undefined {
  const next = codeAt(refanged.text, dot + 1);
  if (isDigit(next)) return readIpv4(refanged.text, dot);
  if (isCloser(next)) hasRareToken ||= isInRareToken(refanged.text, dot);
  return next > 0x40 ? readDomain(refanged, dot, uncertain) : undefined;
}

const readAtColon = (text: string, colon: number): Found | undefined =>
  codeAt(text, colon + 1) === SLASH ? readUrl(text, colon) : readIpv6(text, colon);

/**
 * Removes earlier finds that `found` covers, and returns whether to keep `found`. The longest match wins:
 * `192.0.2.1.example.com` replaces the address at its start. An uncertain name such as `192.0.2.1.zip` does not.
 */
function replaceOverlapped(found: Found, finds: Found[], uncertain: UncertainNames): boolean {
  const last = finds.at(-1)!;
  if (found.start > last.start || found.end <= last.end) return false;
  if (last.type === 'ipv4' && uncertain.delete(found.start)) return false;
  while (finds.length && finds.at(-1)!.end > found.start) finds.pop();
  return true;
}

/**
 * Every host and URL contains a dot or a colon. So the scan jumps from one of those to the next, and reads in both
 * directions from there.
 */
function findHostsAndUrls(refanged: Refanged): Found[] {
  const { text } = refanged;
  let dot = indexOrEnd(text, '.', 0);
  let colon = indexOrEnd(text, ':', 0);
  // The two indexes are equal only when both are at the end of the text.
  if (dot === colon) return [];
  let finds: Found[] = [];
  const uncertain: UncertainNames = reusableMap ?? new Map();
  reusableMap = undefined;
  let reached = 0;
  while (dot !== colon) {
    let from = Math.min(dot, colon) + 1;
    const found = dot < colon ? readAtDot(refanged, dot, uncertain) : readAtColon(text, colon);
    if (found && (found.start >= reached || replaceOverlapped(found, finds, uncertain))) {
      // Most texts have one find, and the first `push` to an empty array would allocate space for many.
      if (finds.length) finds.push(found);
      else finds = [found];
      reached = found.end;
      from = Math.max(from, reached);
    }
    if (dot < from) dot = indexOrEnd(text, '.', from);
    if (colon < from) colon = indexOrEnd(text, ':', from);
  }
  if (!uncertain.size) {
    reusableMap = uncertain;
    return withoutUsers(refanged, finds);
  }
  const users = new Set<string>();
  const others = finds.filter(({ start, value }) => {
    if (uncertain.get(start) !== 'user') return true;
    users.add(value);
    return !uncertain.delete(start);
  });
  return withoutUsers(refanged, resolveUncertainNames(text, others, uncertain), users);
}

/** Every indicator in the text, in order and without overlaps. */
export function findIndicators(text: string): Found[] {
  if (text.length < MIN_LENGTH) return [];
  const unescaped = unescape(text);
  hasRareToken = false;
  let refanged = refang(unescaped.text, false);
  let hosts = findHostsAndUrls(refanged);
  if (hasRareToken) hosts = findHostsAndUrls((refanged = refang(unescaped.text)));
  const all = addHashes(refanged.text, addCves(refanged.text, hosts));
  const finds = withoutFragments(refanged.text, all);
  restoreSpans(refanged, finds);
  restoreSpans(unescaped, finds);
  return finds;
}
