// Tries the stored key on each endpoint.
import type { Indicator } from '@/lib/finder';
import { isAboutOneQuestion, type Problem } from '@/lib/intel/problem';
import { gateway } from '@/lib/platform/gateway/gateway';
import { EMPTY_FILE } from '@/lib/sources/kit/parts';
import { ENDPOINTS, SOURCE_ID, type LookupEndpoint } from './endpoints';
import { query } from './query';
import { threatbook } from './source';
import { searchThreatReports } from './threat-reports';

/** `isWithheld` says that the endpoint was not tried, because every example value is the user's own. */
export type TestResult = { name: string; problem?: Problem; isWithheld?: boolean };

/** Values that say nothing about the user. Of each kind, the first that is not the user's own is used. */
const ADDRESSES = ['192.0.2.1', '198.51.100.1', '203.0.113.1', '8.8.8.8'].map((value): Indicator => ({
  type: 'ipv4',
  value,
}));
const DOMAINS = ['example.com', 'example.net', 'example.org', 'iana.org'].map((value): Indicator => ({
  type: 'domain',
  value,
}));

/** Within a group, an endpoint is tried only if those before it have failed. */
const PROBES: [Indicator[], LookupEndpoint[]][] = [
  [ADDRESSES, ['ip', 'ip-v1', 'community-ip']],
  [DOMAINS, ['domain', 'domain-v1']],
  [[EMPTY_FILE], ['file']],
  [[...ADDRESSES, ...DOMAINS], ['compromise']],
  [[{ type: 'cve', value: 'CVE-2021-44228' }], ['vulnerability']],
];

const send = gateway(threatbook, { cause: 'test', isPrivate: false, again: true });

async function probe(endpoint: LookupEndpoint, subjects: Indicator[]): Promise<TestResult> {
  const { name } = ENDPOINTS[endpoint];
  for (const subject of subjects) {
    const reply = await query({ source: SOURCE_ID, topic: 'reputation', subject, relation: 'exact' }, endpoint, send);
    if (reply.state !== 'withheld') return { name, problem: reply.state === 'failed' ? reply.problem : undefined };
  }
  return { name, isWithheld: true };
}

/** Tries the stored key with one call. The community report is free in every plan, so it comes first. */
export async function checkKey(): Promise<TestResult> {
  const result = await probe('community-ip', ADDRESSES);
  return result.isWithheld ? probe('file', [EMPTY_FILE]) : result;
}

/** Tries each endpoint once, and stops at a problem that the others would share. */
export async function testConnection(): Promise<{ results: TestResult[]; hasStoppedEarly: boolean }> {
  const results: TestResult[] = [];
  for (const [subjects, endpoints] of PROBES) {
    for (const endpoint of endpoints) {
      const { problem, ...result } = await probe(endpoint, subjects);
      results.push({ ...result, problem });
      if (!problem) break;
      // Each endpoint has its own quota.
      if (problem.kind !== 'quota' && !isAboutOneQuestion(problem)) return { results, hasStoppedEarly: true };
    }
  }
  const search = await searchThreatReports({}, send);
  results.push({
    name: ENDPOINTS['report-search'].name,
    problem: search.state === 'failed' ? search.problem : undefined,
  });
  return { results, hasStoppedEarly: false };
}
