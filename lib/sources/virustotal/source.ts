import { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import { hostOf, isAddress, isHash } from '@/lib/intel/indicator';
import { furtherSource, type Request } from '@/lib/sources/kit/further-source';
import { orMissing, text } from '@/lib/sources/kit/fields';
import { aboutUrl, aboutValue, EMPTY_FILE, withoutFragment } from '@/lib/sources/kit/parts';
import { read } from './reply';

/** A value that many people trust is not Suspicious for a few engines. */
const GOOD_REPUTATION = 100;

async function sha256(written: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(written));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

async function request(subject: Indicator): Promise<Request> {
  const isUrl = subject.type === 'url';
  const kind = isUrl ? 'urls' : isHash(subject) ? 'files' : isAddress(subject) ? 'ip_addresses' : 'domains';
  const id = isUrl ? await sha256(withoutFragment(subject)) : subject.value;
  return {
    endpoint: 'virustotal',
    what: isUrl ? `${id}, the hash of a URL` : id,
    // A hash can be guessed, so the guard judges the URL's host all the same.
    discloses: [(isUrl && hostOf(subject)) || subject],
    path: `/${kind}/${encodeURIComponent(id)}`,
  };
}

const errorIn = (body: unknown) => orMissing(z.object({ error: z.object({ code: text }) })).parse(body)?.error.code;

export const virustotal = furtherSource({
  id: 'virustotal',
  name: 'VirusTotal',
  offer: {
    address: 'https://www.virustotal.com/api/v3',
    keyPage: 'https://www.virustotal.com/gui/my-apikey',
    told: 'It is told addresses, domains and hashes, and of a URL only its host and hash. It may add a new domain to its shared data.',
    terms: 'A free key allows 4 lookups a minute and 500 a day, and is not for business use.',
    example: EMPTY_FILE,
  },
  defaults: { cacheHours: 24, perMinute: 4, perDay: 500 },
  keyHeader: 'x-apikey',
  questions: (indicator) => [
    ...aboutUrl(indicator, 'reputation'),
    ...aboutValue(indicator, 'ipv4', 'ipv6', 'domain', 'md5', 'sha1', 'sha256'),
  ],
  request,
  isNotFound: ({ status, body }) => status === 404 && errorIn(body) === 'NotFoundError',
  refusal({ body }) {
    const code = errorIn(body);
    if (code === 'QuotaExceededError') return { kind: 'quota' };
    if (code === 'UserNotActiveError') return { kind: 'account-disabled' };
    return code === 'ForbiddenError' ? { kind: 'forbidden', message: code } : undefined;
  },
  read,
  words: {
    'key-wrong': ['This key is not known', 'Copy it again from your VirusTotal profile, and connect in the settings.'],
    quota: [
      'The key’s quota for the minute, the day or the month is spent',
      'Try again in a minute. A new day starts at 00:00 UTC.',
    ],
  },
  thresholds: {
    malicious: { label: 'Engines for Malicious', value: 5 },
    maliciousFile: { label: 'The same, for a file', value: 10 },
    suspicious: { label: 'Engines for Suspicious', value: 3 },
  },
  judge({ malicious = 0, suspicious = 0, reputation = 0 }, thresholds, subject) {
    if (malicious >= (isHash(subject) ? thresholds.maliciousFile : thresholds.malicious)) return 'malicious';
    return malicious + suspicious >= thresholds.suspicious && reputation < GOOD_REPUTATION ? 'suspicious' : 'unknown';
  },
});
