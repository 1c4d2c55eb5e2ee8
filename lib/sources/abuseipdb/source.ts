import { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import { counted } from '@/lib/intel/counted';
import { retryAfterSeconds } from '@/lib/platform/gateway/http';
import { day, facts, link, sections, table, value } from '@/lib/sources/kit/blocks';
import { count, flag, list, orMissing, record, text, texts, time } from '@/lib/sources/kit/fields';
import { furtherSource, type Reading } from '@/lib/sources/kit/further-source';
import { aboutValue, labelsOf, PUBLIC_ADDRESS } from '@/lib/sources/kit/parts';

const DAYS_BACK = 90;
const MOST_REPORTS = 100;
/** A longer wait than this is the day's quota, and no rate limit. */
const LONGEST_RATE_LIMIT_SECONDS = 120;

/** In the order of their numbers, from 1. */
const CATEGORIES =
  `DNS compromise, DNS poisoning, Fraud orders, DDoS, FTP brute force, Ping of death, Phishing, VoIP fraud,
  Open proxy, Web spam, E-mail spam, Blog spam, VPN, Port scan, Hacking, SQL injection, Spoofing, Brute force, Bad bot,
  Exploited host, Web attack, SSH attack, IoT attack`.split(/,\s+/);

const categories = list(count).transform((numbers) => numbers.flatMap((number) => CATEGORIES[number - 1] ?? []));

const dataSchema = z.object({
  abuseConfidenceScore: z.number().min(0).max(100),
  totalReports: count,
  numDistinctUsers: count,
  lastReportedAt: time,
  usageType: text,
  isp: text,
  domain: text,
  countryCode: text,
  countryName: text,
  isTor: flag,
  hostnames: texts,
  reports: list(record({ reportedAt: time, categories, comment: text })),
});

function read(body: unknown, subject: Indicator): Reading | undefined {
  const data = orMissing(z.object({ data: dataSchema })).parse(body)?.data;
  if (!data) return undefined;
  const { abuseConfidenceScore: score, totalReports = 0, lastReportedAt, reports } = data;
  const byCategory = Map.groupBy(
    reports.flatMap((report) => report.categories),
    (name) => name,
  );
  const commonest = [...byCategory].toSorted((a, b) => b[1].length - a[1].length).map(([name]) => name);
  return {
    labels: [...labelsOf('suspicious', ...commonest), ...labelsOf('neutral', data.isTor && 'Tor exit')],
    reasons: totalReports ? [{ labels: commonest.slice(0, 3), updatedAt: lastReportedAt, expired: false }] : [],
    facts: {
      detail: totalReports || score ? `score ${score}, ${counted(totalReports, 'report')}` : 'no reports',
      ...((totalReports || score) && { scores: { score } }),
      ...(data.isp && { network: { owner: data.isp, country: data.countryCode } }),
    },
    report: () =>
      sections({
        '': [
          facts({
            Score: `${score} of 100`,
            [`Reports in ${DAYS_BACK} days`]: totalReports,
            Reporters: data.numDistinctUsers,
            'Last report': day(lastReportedAt),
            Provider: data.isp,
            Use: data.usageType,
            Country: data.countryName ?? data.countryCode,
            Domain: value(data.domain),
            'Host names': data.hostnames,
            Page: link(`https://www.abuseipdb.com/check/${encodeURIComponent(subject.value)}`, 'Open at AbuseIPDB'),
          }),
          table(
            reports.slice(0, MOST_REPORTS),
            (report) => ({ Date: day(report.reportedAt), Kind: report.categories, Comment: report.comment }),
            'Latest reports',
          ),
        ],
      }),
  };
}

export const abuseipdb = furtherSource({
  id: 'abuseipdb',
  name: 'AbuseIPDB',
  offer: {
    address: 'https://api.abuseipdb.com/api/v2',
    keyPage: 'https://www.abuseipdb.com/account/api',
    told: 'It is told IP addresses.',
    terms: 'A free key allows 1,000 lookups a day. Read its terms before business use.',
    example: PUBLIC_ADDRESS,
  },
  defaults: { cacheHours: 6, perMinute: 60, perDay: 1000 },
  keyHeader: 'Key',
  isInbound: true,
  questions: (indicator) => aboutValue(indicator, 'ipv4', 'ipv6'),
  request: (subject) => ({
    endpoint: 'abuseipdb',
    what: subject.value,
    discloses: [subject],
    path: `/check?ipAddress=${encodeURIComponent(subject.value)}&maxAgeInDays=${DAYS_BACK}&verbose`,
  }),
  refusal({ status, retryAfter, headers }) {
    const isLong = (retryAfterSeconds(retryAfter) ?? 0) > LONGEST_RATE_LIMIT_SECONDS;
    const isSpent = isLong || headers?.get('X-RateLimit-Remaining') === '0';
    return status === 429 && isSpent ? { kind: 'quota', period: 'daily' } : undefined;
  },
  read,
  words: {
    'key-wrong': [
      'This key is not known',
      'Make a version 2 key in your AbuseIPDB account, and connect in the settings.',
    ],
    quota: ['The key’s lookups for today are spent', 'Try again tomorrow, or choose a larger AbuseIPDB plan.'],
  },
  thresholds: {
    malicious: { label: 'Score for Malicious', value: 75 },
    suspicious: { label: 'Score for Suspicious', value: 25 },
  },
  judge: ({ score = 0 }, { malicious, suspicious }) =>
    score >= malicious ? 'malicious' : score >= suspicious ? 'suspicious' : 'unknown',
});
