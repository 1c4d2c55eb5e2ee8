import type { Indicator } from '@/lib/finder';
import type { Source } from '@/lib/intel/model';
import type { Problem } from '@/lib/intel/problem';
import type { TestResult } from '@/lib/messages/replies';
import { call } from './call';
import { currentSetup } from './setup';

/** Values that say nothing about the user: a documentation address and name, and the hash of an empty file. */
const ADDRESS: Indicator = { type: 'ipv4', value: '192.0.2.1' };
const PROBES: [Source, Indicator][] = [
  ['ip', ADDRESS],
  ['community-ip', ADDRESS],
  ['domain', { type: 'domain', value: 'example.com' }],
  ['file', { type: 'md5', value: 'd41d8cd98f00b204e9800998ecf8427e' }],
  ['compromise', ADDRESS],
];

const ABOUT_ONE_ENDPOINT = new Set<Problem['kind']>(['not-in-plan', 'quota', 'forbidden', 'rejected', 'unreadable']);

/** Tries each endpoint once, and stops at a problem that the others would share. */
export async function testConnection(): Promise<TestResult[]> {
  const { connection } = await currentSetup();
  if (!connection?.key) return [{ source: 'ip', problem: { kind: 'no-key' } }];
  const options = { connectionId: connection.id, isPrivate: false, isUrgent: true, evenIfCached: true };
  const results: TestResult[] = [];
  for (const [source, subject] of PROBES) {
    if (source === 'community-ip' && !results[0]?.problem) continue;
    const called = await call({ source, subject }, options);
    if (called.state === 'withheld') continue;
    const problem = called.state === 'not-checked' ? called.problem : undefined;
    results.push({ source, problem });
    if (problem && !ABOUT_ONE_ENDPOINT.has(problem.kind)) break;
  }
  return results;
}
