// A free key has only the community report on addresses, 50 times a day.
import { assessmentOf, reportOf, type Finding, type Hold } from '@/lib/intel/findings';
import { isAddress } from '@/lib/intel/indicator';
import type { Cause } from '@/lib/platform/gateway/log';
import type { Usage } from '@/lib/platform/gateway/usage';

const CALLS_A_DAY = 50;

const callsLeft = ({ calls, spent }: Usage) =>
  spent.includes('community-ip') ? 0 : Math.max(0, CALLS_A_DAY - (calls['community-ip'] ?? 0));

export const allowance = (usage: Usage): { left: number; of: number } | undefined =>
  usage.refused.includes('ip') && usage.refused.includes('ip-v1')
    ? { left: callsLeft(usage), of: CALLS_A_DAY }
    : undefined;

/** The second half of the day's calls is saved for clicks. */
export function hold(endpoint: string, cause: Cause, usage: Usage): Hold | undefined {
  const left = callsLeft(usage);
  if (
    endpoint !== 'community-ip' ||
    (cause !== 'hover' && cause !== 'auto' && cause !== 'watch') ||
    left > CALLS_A_DAY / 2
  )
    return undefined;
  return left ? 'saving-allowance' : 'allowance-spent';
}

export function remarks(findings: readonly Finding[], usage: Usage): string[] {
  const reputation = findings.find(({ topic, outcome }) => topic === 'reputation' && outcome.state !== 'withheld');
  if (!reputation) return [];
  const endpoint = reportOf(reputation) && assessmentOf(reputation)?.endpoint;
  const free = isAddress(reputation.subject) ? allowance(usage) : undefined;
  const sentences = [
    endpoint?.endsWith('-v1') && 'The verdict is based on the labels of the older v1 report, which your plan has.',
    endpoint === 'community-ip' && 'The verdict is based on the labels of the free community report.',
    free && `${free.left ? `About ${free.left}` : 'None'} of today’s ${free.of} free lookups left.`,
  ].filter(Boolean);
  return sentences.length ? [sentences.join(' ')] : [];
}
