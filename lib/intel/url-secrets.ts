import { findIndicators } from '@/lib/finder';
import type { Own } from './addresses';
import { guard } from './guard';
import { hostsIn } from './hosts-in-text';

/** A part of a URL that may name the person who received it, or let someone act as them. */
export type UrlSecret = { kind: 'e-mail' | 'token' | 'internal'; written: string; decoded?: string };

const EMAIL = /[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}/i;
const SECRET_NAME = /token|key|secret|pass|pwd|auth|session|sig|code|otp|ticket|jwt|^(?:sid|uid|user(?:name|id)?)$/i;

export function unescaped(text: string): string {
  let current = text;
  for (let round = 0; round < 5; round++) {
    current = current.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  }
  return current;
}

function fromBase64(text: string): string {
  const digits = text.replaceAll('-', '+').replaceAll('_', '/');
  return atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

/**
 * Returns the possible decodings of one part of a URL, in which a phishing kit may have hidden text. Kits often put a
 * few extra characters before base64.
 */
function decodings(part: string): string[] {
  const plain = unescaped(part);
  const base64 = (plain.match(/[\w+/-]{8,}/g) ?? []).flatMap((run) =>
    [0, 1, 2, 3].map((at) => fromBase64(run.slice(at))),
  );
  const hex = (plain.match(/(?:[\da-f]{2}){6,}/gi) ?? []).map((run) => unescaped(run.replace(/../g, '%$&')));
  return [plain, ...base64, ...hex];
}

/** Whether the text is long and mixes letters and digits more than words or file names do. */
const looksRandom = (part: string) =>
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i.test(part) ||
  (part.match(/[a-z\d]{16,}/gi) ?? []).some((run) => (run.match(/\d[a-z]|[a-z]\d/gi) ?? []).length >= 2) ||
  /^eyJ[\w-]+\./.test(part);

/** Matches an unescaped URL inside another URL. The group captures it up to the end of its host. */
const NESTED_URL = /(?<=[=/?#&;])((?:[a-z]{2,8}:|(?<==))\/\/[^/?#&]+)[^#&]*/gi;

/**
 * Returns the parts that the user should check before a whole URL is sent. `hasInternalHost` tells whether a text
 * contains an internal host.
 */
export function urlSecrets(url: string, hasInternalHost: (text: string) => boolean): UrlSecret[] {
  const secrets = new Map<string, UrlSecret>();
  // The finder ignores a plain name without a public suffix, so each host is also passed to it as a URL.
  const isInternal = (text: string, parameter?: string) =>
    hasInternalHost([text, ...hostsIn(text, parameter).map((host) => `http://${host}/`)].join('\n'));

  // A nested URL on an internal host is flagged as a whole, so that removing it also removes its path.
  const rest = url.replace(/^[^/]*\/\/[^/?#]*/, '').replace(NESTED_URL, (written, start: string) => {
    if (!isInternal(unescaped(start))) return written;
    secrets.set(written, { kind: 'internal', written });
    return '';
  });
  const queryStart = rest.search(/[?#]|$/);
  for (const { 0: pair, index } of rest.matchAll(/[^/?#&;]+/g)) {
    const [, name = '', written = pair] = /^([\w.[\]-]{1,40})=([^=].*)$/.exec(pair) ?? [];
    const [plain = '', ...encoded] = decodings(written);
    const parameter = name || (index > queryStart ? '' : undefined);
    const email = [plain, ...encoded].map((decoding) => EMAIL.exec(decoding)?.[0]).find(Boolean);
    const hidden = encoded.flatMap((decoding) => decoding.match(/[ -~]{8,}/g) ?? []).find((text) => isInternal(text));
    if (name.includes('.') && isInternal(name)) secrets.set(pair, { kind: 'internal', written: pair });
    else if (email) secrets.set(written, { kind: 'e-mail', written, ...(email !== written && { decoded: email }) });
    else if (isInternal(plain, parameter)) secrets.set(written, { kind: 'internal', written });
    else if (hidden) secrets.set(written, { kind: 'internal', written, decoded: hidden });
    else if (SECRET_NAME.test(name) || looksRandom(written)) secrets.set(written, { kind: 'token', written });
  }
  return [...secrets.values()];
}

/** The secrets in a URL, given the user's own domains and networks. */
export function secretsIn(url: string, own: Own): UrlSecret[] {
  // One of the user's own domains counts anywhere in the text, even if its suffix looks like a file extension.
  const domains = own.ownDomains.filter((domain) => domain.includes('.'));
  return urlSecrets(url, (text) => {
    const labels = `.${text.toLowerCase().replace(/[^a-z\d-]+/g, (gap) => (gap === '.' ? gap : '. .'))}.`;
    return (
      domains.some((domain) => labels.includes(`.${domain}.`)) || findIndicators(text).some((each) => guard(each, own))
    );
  });
}

/** Removes a secret from the URL wherever it is a complete part, such as a path segment or a parameter's value. */
export function withoutSecret(url: string, { written }: UrlSecret): string {
  const literal = written.replace(/[^\w]/g, '\\$&');
  return url.replace(new RegExp(`(?<=//.*[/?#&;=])${literal}(?=[/?#&;]|$)`, 'g'), '');
}

const LONGEST_LINK = 2000;
/** A token in base64url can have hyphens, which split it into runs that are too short for `looksRandom`. */
const MIXED_RUN = /(?=[\w-]*\d)(?=[\w-]*[a-z])(?=[\w-]*[A-Z][\w-]*[A-Z][\w-]*[A-Z])[\w-]{20,}/;

/** The address of a web page without anything that could let a reader act as the user. Other pages have none. */
export function linkWithoutTokens(href = ''): string | undefined {
  if (!/^https?:/.test(href) || !URL.canParse(href)) return undefined;
  const { origin, pathname, search, hash } = new URL(href);
  function isToken(part: string): boolean {
    const plain = unescaped(part);
    const names = plain.match(/(?<=^|[?#&;])[\w.[\]-]{1,40}(?==)/g) ?? [];
    return (
      names.some((name) => SECRET_NAME.test(name)) ||
      plain.split(/[/?#&;=]/).some((each) => looksRandom(each) || MIXED_RUN.test(each))
    );
  }
  // A path with a folder missing would lead somewhere else, so it ends before the token.
  function clean(address: string): string {
    const [, path = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(address.replace(/;[^/?]*=[^/?]*/g, ''))!;
    if (path.includes('='))
      return address
        .split('&')
        .filter((pair) => !isToken(pair))
        .join('&');
    const folders = path.split('/');
    const end = folders.findIndex(isToken);
    const pairs = query.split('&').filter((pair) => pair && !isToken(pair));
    return end >= 0 ? folders.slice(0, end).join('/') : path + (pairs.length ? `?${pairs.join('&')}` : '');
  }
  const fragment = clean(hash.slice(1));
  const link = origin + clean(pathname + search) + (fragment && `#${fragment}`);
  return link.length > LONGEST_LINK ? origin : link;
}
