import type { Indicator } from '@/lib/finder';
import type { Source } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import type { TestResult } from '@/lib/platform/messages/replies';
import { call } from '@/lib/lookup/ask';
import { currentSetup } from '@/lib/platform/settings/setup';
import { searchReports } from '@/lib/features/threat-reports/threat-reports';

/** Values that say nothing about the user. Of each kind, the first that is not the user's own is used. */
const ADDRESSES = ['192.0.2.1', '198.51.100.1', '203.0.113.1', '8.8.8.8'].map((value): Indicator => ({
  type: 'ipv4',
  value,
}));
const DOMAINS = ['example.com', 'example.net', 'example.org', 'iana.org'].map((value): Indicator => ({
  type: 'domain',
  value,
}));
const EMPTY_FILE: Indicator = { type: 'md5', value: 'd41d8cd98f00b204e9800998ecf8427e' };

/** Within a group, an endpoint is tried only if those before it have failed. */
const PROBES: [Indicator[], Source[]][] = [
  [ADDRESSES, ['ip', 'ip-v1', 'community-ip']],
  [DOMAINS, ['domain', 'domain-v1']],
  [[EMPTY_FILE], ['file']],
  [[...ADDRESSES, ...DOMAINS], ['compromise']],
  [[{ type: 'cve', value: 'CVE-2021-44228' }], ['vulnerability']],
];

const ABOUT_ONE_ENDPOINT = new Set<Problem['kind']>(['not-in-plan', 'quota', 'forbidden', 'rejected', 'unreadable']);

async function probe(source: Source, subjects: Indicator[]): Promise<TestResult> {
  const { connection } = await currentSetup();
  if (!connection?.key) return { source, problem: { kind: 'no-key' } };
  const options = {
    connectionId: connection.id,
    isPrivate: false,
    cause: 'test',
    isUrgent: true,
    evenIfCached: true,
  } as const;
  for (const subject of subjects) {
    const called = await call({ source, subject }, options);
    if (called.state !== 'withheld')
      return { source, problem: called.state === 'not-checked' ? called.problem : undefined };
  }
  return { source, isWithheld: true };
}

/** Tries the stored key with one call. The community report is free in every plan, so it comes first. */
export async function checkKey(): Promise<TestResult> {
  const result = await probe('community-ip', ADDRESSES);
  return result.isWithheld ? probe('file', [EMPTY_FILE]) : result;
}

/** Tries each endpoint once, and stops at a problem that the others would share. */
export async function testConnection(): Promise<TestResult[]> {
  const results: TestResult[] = [];
  for (const [subjects, sources] of PROBES) {
    for (const source of sources) {
      const result = await probe(source, subjects);
      results.push(result);
      if (!result.problem) break;
      if (!ABOUT_ONE_ENDPOINT.has(result.problem.kind)) return results;
    }
  }
  const search = await searchReports({}, { isPrivate: false, again: true });
  return [
    ...results,
    { source: 'report-search', problem: search.state === 'not-checked' ? search.problem : undefined },
  ];
}
