import { HYPHEN, codeAt, isLetter, matchesAt } from './characters';
import type { Found } from './indicator';
import { MAX_LABEL_LENGTH, MAX_NAME_LENGTH, lastLabelEnd, nameStart, simpleNameStart } from './name-bounds';
import { classifyName } from './name-evidence';
import type { UncertainNames } from './name-lists';
import { addPort } from './port';
import type { Refanged } from './refang';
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
  return value.length <= MAX_NAME_LENGTH ? value : undefined;
}

/**
 * Reads the name whose last label follows `dot`. If only nearby values can confirm that it is a host, it is added to
 * `uncertain`.
 */
export function readDomain(refanged: Refanged, dot: number, uncertain: UncertainNames): Found | undefined {
  const { text } = refanged;
  const end = lastLabelEnd(text, dot);
  if (end < dot + 3 || end > dot + MAX_LABEL_LENGTH) return undefined;
  const kind = tldKindAt(text, dot + 1, end);
  const next = codeAt(text, end);
  // `example.com-hosted` is ordinary text about a host, but `.panel.cm-search` is a CSS selector.
  if (!kind || (next === HYPHEN && kind !== 'classic' && isLetter(codeAt(text, end + 1)))) return undefined;

  const simpleStart = kind === 'script' ? -1 : simpleNameStart(text, dot, end);
  const start = simpleStart < 0 ? nameStart(text, dot, end) : simpleStart;
  if (start < 0) return undefined;
  const written = text.slice(start, end);
  const lowerCase = simpleStart < 0 ? written.toLowerCase() : written;
  const value = simpleStart < 0 ? domainValue(lowerCase) : written;
  const likelihood = value ? classifyName(refanged, { written, lowerCase, kind, start, end }) : 'no';
  if (!value || likelihood === 'no') return undefined;

  const name: Found = { type: 'domain', value, start, end };
  if (likelihood !== 'host') {
    uncertain.set(start, likelihood);
    return name;
  }
  const host = addPort(text, name);
  // The text after `/var/www/example.com` continues the file path. It is not the path of a URL.
  return startsPath(text, host.end) && !matchesAt(IN_FILE_PATH_OR_MAIL, text, start) ? addPath(text, host) : host;
}
