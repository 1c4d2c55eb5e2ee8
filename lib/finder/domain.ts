import { HYPHEN, codeAt, isLetter, matchesAt } from './characters';
import type { Found } from './indicator';
import { LONGEST_LABEL, LONGEST_NAME, lastLabelEnd, nameStart, simpleNameStart } from './name-bounds';
import { judgeName } from './name-evidence';
import type { Doubts } from './name-lists';
import { addPort } from './port';
import type { Plain } from './refang';
import { tldKindAt } from './tlds';
import { addPath, startsPath } from './url';

const LABELS = /^(?:(?!-)[a-z\d_-]{1,63}\.)+[a-z][a-z\d-]{0,62}$/;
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

/** Reads the name whose last label follows `dot`. One that only its neighbours can vouch for is noted in `doubts`. */
export function readDomain(plain: Plain, dot: number, doubts: Doubts): Found | undefined {
  const { text } = plain;
  const end = lastLabelEnd(text, dot);
  if (end < dot + 3 || end > dot + LONGEST_LABEL) return undefined;
  const kind = tldKindAt(text, dot + 1, end);
  const next = codeAt(text, end);
  // `example.com-hosted` is prose, but `.panel.cm-search` is a selector.
  if (!kind || (next === HYPHEN && kind !== 'classic' && isLetter(codeAt(text, end + 1)))) return undefined;

  const simpleStart = kind === 'script' ? -1 : simpleNameStart(text, dot, end);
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
