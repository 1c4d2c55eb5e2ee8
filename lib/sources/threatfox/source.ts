import { z } from 'zod';
import { readValue, type Indicator } from '@/lib/finder';
import { hostOf, isAddress } from '@/lib/intel/indicator';
import { ABUSE_CH, ABUSE_CH_OFFER, statusIn, threatName } from '@/lib/sources/kit/abuse-ch';
import { day, facts, link, sections, table, value } from '@/lib/sources/kit/blocks';
import { count, list, orMissing, text, texts, time } from '@/lib/sources/kit/fields';
import { furtherSource, type Reading } from '@/lib/sources/kit/further-source';
import { aboutUrl, aboutValue, labelsOf, withoutFragment } from '@/lib/sources/kit/parts';

const MOST_ROWS = 100;

const rowSchema = z.object({
  ioc: z.string(),
  threat_type: text,
  malware_printable: text,
  confidence_level: count,
  first_seen: time,
  last_seen: time,
  tags: texts,
});

/** An address is stored with its port, so it is searched for loosely. That also brings addresses which only contain it. */
function matchOf(ioc: string, subject: Indicator): 'exact' | 'on-host' | undefined {
  const listed = readValue(ioc);
  if (listed && withoutFragment(listed) === withoutFragment(subject)) return 'exact';
  return listed && hostOf(listed)?.value === subject.value ? 'on-host' : undefined;
}

function read(body: unknown, subject: Indicator): Reading | undefined {
  if (statusIn(body) !== 'ok') return statusIn(body) === 'no_result' ? 'nothing' : undefined;
  const all = z.object({ data: list(orMissing(rowSchema)) }).parse(body).data;
  const rows = all
    .filter(({ ioc }) => matchOf(ioc, subject))
    .toSorted((a, b) => (b.confidence_level ?? 0) - (a.confidence_level ?? 0));
  if (!rows.length) return all.length ? 'nothing' : undefined;
  const exact = rows.filter(({ ioc }) => matchOf(ioc, subject) === 'exact');
  const [lead] = exact.length ? exact : rows;
  const family = (name?: string) => !/^unknown/i.test(name ?? '') && name;
  const ports = [...new Set(exact.flatMap(({ ioc }) => readValue(ioc)?.port ?? []))].slice(0, 3);
  const labels = [
    ...labelsOf('malicious', ...rows.map((row) => threatName(row.threat_type))),
    ...labelsOf('name', ...rows.map((row) => family(row.malware_printable))),
  ];
  const { confidence_level: confidence, last_seen: lastSeen, first_seen: firstSeen } = lead ?? {};
  return {
    labels,
    reasons: [
      { labels: labels.map((each) => each.text), confidence, updatedAt: lastSeen ?? firstSeen, expired: false },
    ],
    facts: {
      scores: { confidence: exact[0]?.confidence_level ?? 0 },
      detail: exact.length ? (ports.length ? `port ${ports.join(', ')}` : undefined) : 'a URL on it is listed',
    },
    report: () =>
      sections({
        '': [
          table(rows.slice(0, MOST_ROWS), (row) => ({
            Entry: value(row.ioc),
            Threat: row.threat_type,
            Malware: row.malware_printable,
            Confidence: row.confidence_level,
            'First seen': day(row.first_seen),
            Tags: row.tags,
          })),
          facts({
            Page: link(
              `https://threatfox.abuse.ch/browse.php?search=${encodeURIComponent(`ioc:${withoutFragment(subject)}`)}`,
              'Open at ThreatFox',
            ),
          }),
        ],
      }),
  };
}

export const threatfox = furtherSource({
  ...ABUSE_CH,
  id: 'threatfox',
  name: 'ThreatFox',
  offer: {
    ...ABUSE_CH_OFFER,
    address: 'https://threatfox-api.abuse.ch/api/v1',
    told: 'It is told hosts and hashes, and a whole URL only from the scan page.',
  },
  questions: (indicator) => [
    ...aboutUrl(indicator, 'url-scan'),
    ...aboutValue(indicator, 'ipv4', 'ipv6', 'domain', 'md5', 'sha1', 'sha256'),
  ],
  request: (subject) => ({
    endpoint: 'threatfox',
    what: withoutFragment(subject),
    discloses: [subject],
    method: 'POST',
    path: '/',
    json: { query: 'search_ioc', search_term: withoutFragment(subject), exact_match: !isAddress(subject) },
  }),
  read,
  thresholds: { malicious: { label: 'Confidence for Malicious', value: 75 } },
  judge: ({ confidence = 0 }, { malicious }) => (confidence >= malicious ? 'malicious' : 'suspicious'),
});
