import {
  SLASH,
  UNDERSCORE,
  codeAt,
  isAlphanumeric,
  isNonAsciiLetter,
  isLetter,
  isUnspacedScript,
  matchEnd,
  matchesAt,
} from './characters';
import type { Found } from './indicator';
import { SCHEME, SCHEME_NAME, schemeOf } from './scheme';
import { urlEnd } from './url-end';
import { SIMPLE_LABEL, SIMPLE_PATH, isDamagedAddress, urlValue } from './url-value';
import { WRAPPER_LABELS } from './wrapper-list';
import { unwrap } from './wrappers';

const QUESTION_MARK = 0x3f;
const LETTER_S = 0x73;
// Matches most URLs: those that are already canonical, are not wrapped, and have a clear end.
const SIMPLE_URL = new RegExp(
  `(?![\\d.]{2,12}x)(?:(?!${WRAPPER_LABELS})${SIMPLE_LABEL}){1,9}[a-z]+${SIMPLE_PATH}(?<!\\.)(?=[ \\t\\r\\n"<\`]|$)`,
  'y',
);
// One or three slashes are forgiven before a dotted host. So are a stray bracket and, after a defanged scheme, a space.
const SLASHES = /(?:\/{1,3}\]?|(?<=xx\w\w?:)\/\/ )(?=[\w-]+\.[\w-])|\/\//iy;
const USER = /[\w.~%!$&+:=*-]{0,256}@(?:[\w.~%!$&+:=*-]{0,256}@)?/y;
const IPV6_HOST = /\[[\da-f:.]{2,45}\]/iy;
const ASCII_HOST = /(?:[\w-]|%[\da-f]{2}|\.(?!\.)){1,300}/iy;
const PORT = /:\d{1,5}(?![\da-z])/iy;
// Docker and firewalls write `192.0.2.1:80/tcp`, and Java `example.com/192.0.2.1:80`. A `?` starts a query only if a
// parameter follows.
const PATH_START = /\/(?!(?:tcp|udp)\b(?![./-]\w)|[/*>]|[\d.]{7,15}:\d{1,5}(?![\w/]))|\?[\w-]{1,40}=/iy;

function hostEnd(text: string, start: number): number {
  if (text[start] === '[') return matchEnd(IPV6_HOST, text, start);
  let end = start;
  while (end - start < 300) {
    end = Math.max(end, matchEnd(ASCII_HOST, text, end));
    const code = codeAt(text, end);
    // CJK text directly after an ASCII label is the rest of the sentence, not part of the host.
    const isProse = isUnspacedScript(code) && /\w/.test(text[end - 1]!);
    if (isProse || !isNonAsciiLetter(code)) break;
    end++;
  }
  if (text[end] !== '/') while (end > start && '._-'.includes(text[end - 1]!)) end--;
  return end > start ? end : -1;
}

function found(href: string | undefined, start: number, end: number): Found | undefined {
  return href ? { type: 'url', value: unwrap(href), start, end } : undefined;
}

/** Reads the URL whose `://` starts at `colon`. */
export function readUrl(text: string, colon: number): Found | undefined {
  let start = colon - ((codeAt(text, colon - 1) | 0x20) === LETTER_S ? 5 : 4);
  if (start < 0 || !matchesAt(SCHEME_NAME, text, start)) {
    start = colon - 3;
    // `sftp` and `tftp` are other protocols.
    if (start < 0 || !matchesAt(SCHEME_NAME, text, start) || isLetter(codeAt(text, start - 1))) return undefined;
  }
  const scheme = schemeOf(colon - start);
  const isUsual = codeAt(text, colon + 2) === SLASH && isAlphanumeric(codeAt(text, colon + 3));
  const from = isUsual ? colon + 3 : matchEnd(SLASHES, text, colon + 1);
  if (from < 0) return undefined;

  // The URL parser costs more than all the rest of the scan, so it is skipped where it would change nothing.
  const simpleEnd = codeAt(text, start - 1) === UNDERSCORE ? -1 : matchEnd(SIMPLE_URL, text, from);
  if (simpleEnd > 0) return { type: 'url', value: scheme + text.slice(from, simpleEnd), start, end: simpleEnd };

  // In `http://http://example.com` only the last scheme starts a URL.
  if (matchesAt(SCHEME, text, from)) return undefined;
  const host = hostEnd(text, Math.max(from, matchEnd(USER, text, from)));
  if (host < 0 || isDamagedAddress(text.slice(from, host))) return undefined;
  const authority = Math.max(host, matchEnd(PORT, text, host));
  // The origin is checked before the path is read. Otherwise a long run of invalid URLs would be read again from the
  // start of each one.
  const origin = urlValue(scheme + text.slice(from, authority));
  const end = origin && '/?#'.includes(text[authority] ?? ' ') ? urlEnd(text, start, authority) : authority;
  return found(end === authority ? origin : urlValue(scheme + text.slice(from, end)), start, end);
}

/** Whether a path or a query starts at `at`. */
export function startsPath(text: string, at: number): boolean {
  const code = codeAt(text, at);
  return (code === SLASH || code === QUESTION_MARK) && matchesAt(PATH_START, text, at);
}

const AFTER_SCHEME_WITHOUT_COLON = /(?<=h[tx]{2}ps\/\/)/iy;
const AFTER_OTHER_SCHEME = /(?<=[a-z\d]:\/\/(?:[^\s/@]{1,100}@)?)/iy;

/** Turns a host that has a path and no scheme into an http URL. After `ldap://` or the like it stays a host. */
export function addPath(text: string, host: Found): Found {
  if (!startsPath(text, host.end) || matchesAt(AFTER_OTHER_SCHEME, text, host.start)) return host;
  const name = host.type === 'ipv6' ? `[${host.value}]` : host.value;
  const isSecure = matchesAt(AFTER_SCHEME_WITHOUT_COLON, text, host.start);
  const origin = urlValue(`${isSecure ? 'https' : 'http'}://${name}${host.port === undefined ? '' : `:${host.port}`}`);
  if (!origin) return host;
  const end = urlEnd(text, host.start, host.end);
  return (
    found(
      urlValue(origin.slice(0, -1) + text.slice(host.end, end)),
      host.start - (isSecure ? 'https//'.length : 0),
      end,
    ) ?? host
  );
}
