// Decides whether a dotted name that ends in a TLD is a host. The text around the name matters more than the name's own
// shape.
import { BACKSLASH, SLASH, SPACE, codeAt, joinsWord, matchEnd, matchesAt } from './characters';
import { isInWindowsPath } from './escapes';
import { isDeclaredHost, isOperand, isDescribedAsHost } from './name-cues';
import { followsUserOrFileKey, isAppBundle, isFieldKey, isUser } from './name-roles';
import { isMemberAccess, classifyShape } from './name-shape';
import { isDefanged, type Refanged } from './refang';
import type { TldKind } from './tlds';
import { startsPath } from './url';

export type Name = { written: string; lowerCase: string; kind: TldKind; start: number; end: number };

/**
 * To count as a host, a `possible` name needs one host listed next to it, and an `unlikely` name needs a list of hosts
 * around it. A `user` is a user or a file, here and wherever else the text repeats it without evidence of a host.
 */
export type HostLikelihood = 'host' | 'possible' | 'unlikely' | 'user' | 'no';

const TAB = 0x09;
const DOLLAR = 0x24;
const OPENING_PARENTHESIS = 0x28;
// A mail address, any scheme, or a UNC path.
const AFTER_HOST_SIGN = /(?<=\w@|\w @ |:\/\/|(?<![\w:\\.%])\\\\)/y;
const AFTER_WILDCARD = /(?<=\*\.)/y;
// A call or a subscript, but not the address or port that logs put in brackets after a host.
const CALL = /\((?![\d.]{7}|\d{2,5}\))|\[(?![\da-f.:]{7})/y;
// These numbers are too high or too well known as ports to be a line number, as in `main.rs:42`.
const SERVICE_PORT = /:(?:443|4443|4444|8000|808\d|8443|8888|9001|9443|\d{5})(?![\d:])/y;
const PORT = /:\d{1,5}/y;
// In `setup.py/setup.cfg` and `user.name/user.id`, the slash means "or" and does not start a path.
const ALTERNATIVE = /\/[\w.-]{1,60}\.(?:md|py|rs|cfg|toml|id|name|ip)\b/y;

export const hasHostSign = (refanged: Refanged, { lowerCase, start, end }: Pick<Name, 'lowerCase' | 'start' | 'end'>) =>
  isDefanged(refanged, start, end) ||
  matchesAt(AFTER_HOST_SIGN, refanged.text, start) ||
  /^www\d?\..*\./.test(lowerCase);

const isEdge = (code: number): boolean => code < SPACE || code === 0x22 || code === 0x60;

function classifyByContext(refanged: Refanged, name: Name): HostLikelihood {
  const { text } = refanged;
  const { written, lowerCase, kind, start, end } = name;
  const before = codeAt(text, start - 1);
  const after = codeAt(text, end);
  const shape = classifyShape(written, lowerCase, kind);
  const isClassic = shape === 'host' && kind === 'classic';
  if (isClassic && before !== BACKSLASH && before !== DOLLAR && after !== OPENING_PARENTHESIS) return 'host';
  // Code or a path would show in the characters next to the name. Here there is only a quote, or the edge of a line or
  // cell.
  if (shape === 'host' && isEdge(before) && isEdge(after)) return 'host';
  // `C:\Users\amy\.aws` only looks defanged, and `System32\more.com` is a program.
  if (before === BACKSLASH && isInWindowsPath(text, start)) {
    return isClassic && written.split('.').length > 2 ? 'host' : 'no';
  }
  if (hasHostSign(refanged, name)) return 'host';
  // A variable in PowerShell or a shell: `$client.Net`.
  if (before === DOLLAR && !joinsWord(codeAt(text, start - 2))) return 'no';
  if (isClassic) return text.startsWith('()', end) ? 'no' : 'host';
  // A file path can contain a folder that is named after a site. Any other name in a path is a file.
  if (before === BACKSLASH || (before === SLASH && codeAt(text, start - 2) !== SLASH)) {
    return (shape === 'host' && kind === 'country') || isDeclaredHost(text, name) ? 'host' : 'no';
  }
  if (matchesAt(CALL, text, end)) return 'no';
  // An identifier cannot contain a hyphen, and few identifiers end in a country code.
  const isCode = kind !== 'country' && kind !== 'script' && !written.includes('-') && isOperand(text, name);
  if ((shape === 'host' && !isCode) || isDeclaredHost(text, name)) return 'host';
  if (shape === 'no' || (isCode && shape !== 'host') || isMemberAccess(written, kind)) return 'no';

  const afterPort = Math.max(end, matchEnd(PORT, text, end));
  if (startsPath(text, afterPort) && !matchesAt(ALTERNATIVE, text, afterPort)) return 'host';
  if (shape === 'possible' && matchesAt(AFTER_WILDCARD, text, start)) return 'host';
  if (matchesAt(SERVICE_PORT, text, end) || isDescribedAsHost(text, name)) return 'host';
  return isCode ? 'possible' : shape;
}

/** The role that the text gives to a name, if it is not that of a host. */
function otherRole(text: string, name: Name): HostLikelihood | undefined {
  const before = codeAt(text, name.start - 1);
  // No key or cue can come before the start of a line or a cell.
  if (before < SPACE && before !== TAB && codeAt(text, name.end) < SPACE) return undefined;
  if (isFieldKey(text, name) || (name.kind === 'shared' && isAppBundle(text, name))) return 'no';
  if (name.kind === 'classic' && name.written.indexOf('.') < name.written.length - 4) return undefined;
  const isKeyed = !startsPath(text, name.end) && !text.startsWith('\\\\', name.end) && followsUserOrFileKey(text, name);
  return isKeyed || isUser(text, name) ? 'user' : undefined;
}

export function classifyName(refanged: Refanged, name: Name): HostLikelihood {
  const likelihood = classifyByContext(refanged, name);
  const role = likelihood === 'no' ? undefined : otherRole(refanged.text, name);
  return role && !hasHostSign(refanged, name) ? role : likelihood;
}
