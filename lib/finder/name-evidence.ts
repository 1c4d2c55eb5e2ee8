// Whether a dotted name that ends in a TLD is a host. The text around it is heard first, then its own shape.
import { BACKSLASH, SLASH, codeAt, matchEnd, matchesAt } from './characters';
import { isInWindowsPath } from './escapes';
import { isKeyedAsHost, isSpokenOfAsHost } from './name-cues';
import { isMemberAccess, judgeShape } from './name-shape';
import { isDefanged, type Plain } from './refang';
import type { TldKind } from './tlds';
import { startsPath } from './url';

export type Name = { written: string; kind: TldKind; start: number; end: number };

/** A `possible` name needs one host beside it in a list, an `unlikely` one a list of hosts around it. */
export type Verdict = 'host' | 'possible' | 'unlikely' | 'no';

// A mail address, a wildcard, any scheme, or a UNC path.
const AFTER_HOST_SIGN = /(?<=\w@|\w @ |\*\.|:\/\/|(?<![\w:\\.%])\\\\)/y;
// A call, an assignment, a comparison or a subscript.
const BEFORE_CODE = /\((?![\d.]{7}|\d{1,5}\))|\[(?![\da-f.:]{7})|\s?(?:[-+!]?=(?!>)|&&)|-[a-z]|\?\./iy;
// Too high or too well known to be the line number in `main.rs:42`.
const SERVICE_PORT = /:(?:443|4443|4444|8000|808\d|8443|8888|9001|9443|\d{5})(?![\d:])/y;
const PORT = /:\d{1,5}/y;
// `setup.py/setup.cfg` and `user.name/user.id` are alternatives.
const ALTERNATIVE = /\/[\w.-]{1,60}\.(?:md|py|rs|cfg|toml|id|name|ip)\b/y;

function isInFilePath(text: string, start: number): boolean {
  const before = codeAt(text, start - 1);
  return before === BACKSLASH || (before === SLASH && codeAt(text, start - 2) !== SLASH);
}

export function judgeName(plain: Plain, name: Name): Verdict {
  const { text } = plain;
  const { written, kind, start, end } = name;
  const shape = judgeShape(written, kind);
  const followsBackslash = codeAt(text, start - 1) === BACKSLASH;
  if (shape === 'host' && kind === 'classic' && !followsBackslash && !text.startsWith('()', end)) return 'host';

  // `C:\Users\amy\.aws` only looks defanged, and `System32\more.com` is a program.
  if (followsBackslash && isInWindowsPath(text, start) && !matchesAt(AFTER_HOST_SIGN, text, start)) {
    return shape === 'host' && written.split('.').length > 2 ? 'host' : 'no';
  }
  if (isDefanged(plain, start, end) || /^www\d?\..*\./i.test(written)) return 'host';
  if (matchesAt(AFTER_HOST_SIGN, text, start)) return 'host';
  if (isInFilePath(text, start)) return shape === 'host' && (kind === 'plain' || kind === 'classic') ? 'host' : 'no';
  if (matchesAt(BEFORE_CODE, text, end)) {
    const isCall = text[end] === '(';
    return shape === 'host' && !isCall && (kind === 'plain' || written.includes('-')) ? 'host' : 'no';
  }
  if (shape === 'host' || isKeyedAsHost(text, name)) return 'host';
  if (shape === 'no' || isMemberAccess(written, kind)) return 'no';

  const afterPort = Math.max(end, matchEnd(PORT, text, end));
  if (startsPath(text, afterPort) && !matchesAt(ALTERNATIVE, text, afterPort)) return 'host';
  return matchesAt(SERVICE_PORT, text, end) || isSpokenOfAsHost(text, name) ? 'host' : shape;
}
