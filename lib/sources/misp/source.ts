import type { Indicator } from '@/lib/finder';
import type { Setup } from '@/lib/platform/settings/setup';
import { furtherSource } from '@/lib/sources/kit/further-source';
import { aboutUrl, aboutValue, EMPTY_FILE, withoutFragment } from '@/lib/sources/kit/parts';
import type { RemoteSource } from '@/lib/sources/source';
import { read } from './reply';

const MOST_ATTRIBUTES = 200;

/** MISP would read these as a wildcard or as several values, and it has no way to escape them. */
const hasOperator = (indicator: Indicator) => /^[%!]|%$|&&/.test(withoutFragment(indicator));

function questions(indicator: Indicator, setup: Setup) {
  const takesUrls = misp.connection(setup)?.isOwn && !setup.policy.forbidUrlScans;
  return [
    ...(hasOperator(indicator) ? [] : aboutUrl(indicator, takesUrls ? 'reputation' : 'url-scan')),
    ...aboutValue(indicator, 'ipv4', 'ipv6', 'domain', 'md5', 'sha1', 'sha256', 'cve'),
  ];
}

const post = (subject: Indicator, path: string, json: object) =>
  ({ endpoint: 'misp', what: withoutFragment(subject), discloses: [subject], method: 'POST', path, json }) as const;

export const misp: RemoteSource = furtherSource({
  id: 'misp',
  name: 'MISP',
  offer: {
    told: 'It is told hosts, hashes and CVE ids, and a whole URL only from the scan page. Nothing is written to it.',
    terms: 'It has no limit unless your role sets one. An event’s TLP says who may see it.',
    example: EMPTY_FILE,
    isTeams: true,
  },
  defaults: { onHover: true, cacheHours: 1, perMinute: 600, perDay: 100_000 },
  keyHeader: 'Authorization',
  questions,
  request: (subject) =>
    post(subject, '/attributes/restSearch', {
      returnFormat: 'json',
      value: withoutFragment(subject),
      limit: MOST_ATTRIBUTES,
      includeContext: true,
      includeEventTags: true,
      includeSightings: true,
      includeWarninglistHits: true,
    }),
  // A search names warning lists only beside an attribute.
  fallback: (subject) => post(subject, '/warninglists/checkValue', [withoutFragment(subject)]),
  // The check of warning lists gives `[]` for no hit.
  isNotFound: ({ status, body, url = '' }) => status === 200 && url.endsWith('/checkValue') && Array.isArray(body),
  refusal({ status, headers }) {
    const reset = Number(headers?.get('X-Rate-Limit-Reset'));
    if (status === 429 && reset > 0) return { kind: 'rate-limit', retryAfterSeconds: Math.ceil(reset) };
    return status === 405 ? { kind: 'wrong-method' } : undefined;
  },
  read,
  words: {
    'key-wrong': [
      'The server refuses this key',
      'Check in MISP that it has not expired and allows your address, then connect in the settings.',
    ],
    offline: [
      'The server cannot be reached, or its certificate is not trusted',
      'Open its address in a tab. If the browser warns, have your team’s certificate authority installed.',
    ],
    'wrong-method': [
      'The server refuses searches from an extension, or from this role (HTTP 405)',
      'Ask its administrator to turn off Security.check_sec_fetch_site_header or to offer a gateway, and to check that your role’s rate limit is not 0.',
    ],
  },
});
