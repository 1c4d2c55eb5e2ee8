import { findIndicators } from '@/lib/finder';
import { guard, type Own } from './guard';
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

/** The ways in which a kit may have hidden text in one part. It often pads base64 with a few leading characters. */
function decodings(part: string): string[] {
  const plain = unescaped(part);
  const base64 = (plain.match(/[\w+/-]{8,}/g) ?? []).flatMap((run) =>
    [0, 1, 2, 3].map((at) => fromBase64(run.slice(at))),
  );
  const hex = (plain.match(/(?:[\da-f]{2}){6,}/gi) ?? []).map((run) => unescaped(run.replace(/../g, '%$&')));
  return [plain, ...base64, ...hex];
}

/** Long, and mixing letters and digits more than words or file names do. */
const looksRandom = (part: string) =>
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i.test(part) ||
  (part.match(/[a-z\d]{16,}/gi) ?? []).some((run) => (run.match(/\d[a-z]|[a-z]\d/gi) ?? []).length >= 2) ||
  /^eyJ[\w-]+\./.test(part);

/** A URL that stands unescaped inside another, and the part of it up to the end of its host. */
const NESTED_URL = /(?<=[=/?#&;])((?:[a-z]{2,8}:|(?<==))\/\/[^/?#&]+)[^#&]*/gi;

/** What to check before a whole URL leaves. `namesInternal` says whether some text holds an internal host. */
export function urlSecrets(url: string, hasInternalHost: (text: string) => boolean): UrlSecret[] {
  const secrets = new Map<string, UrlSecret>();
  // The finder passes over a bare name outside the public suffixes, so each host is also given to it as a URL.
  const isInternal = (text: string, parameter?: string) =>
    hasInternalHost([text, ...hostsIn(text, parameter).map((host) => `http://${host}/`)].join('\n'));

  // A nested URL on an internal host is flagged whole, so that removing it takes its path too.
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
  // An own domain counts wherever it stands, also under a suffix that looks like a file's ending.
  const domains = own.ownDomains.filter((domain) => domain.includes('.'));
  return urlSecrets(url, (text) => {
    const labels = `.${text.toLowerCase().replace(/[^a-z\d-]+/g, (gap) => (gap === '.' ? gap : '. .'))}.`;
    return (
      domains.some((domain) => labels.includes(`.${domain}.`)) || findIndicators(text).some((each) => guard(each, own))
    );
  });
}

/** The URL with a secret taken out wherever it stands as a whole part. */
export function withoutSecret(url: string, { written }: UrlSecret): string {
  const literal = written.replace(/[^\w]/g, '\\$&');
  return url.replace(new RegExp(`(?<=//.*[/?#&;=])${literal}(?=[/?#&;]|$)`, 'g'), '');
}
