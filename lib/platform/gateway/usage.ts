// What the present key has spent today, and what its plan turned out to lack.
import type { Endpoint } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import { isRecord } from '@/lib/intel/shapes';
import type { Usage } from '@/lib/platform/messages/replies';
import { COMMUNITY_CALLS_A_DAY } from '@/lib/sources/threatbook/endpoints';
import { shelfByPrivacy } from '@/lib/platform/storage/store';

const DAY_MS = 86_400_000;

type Tally = Pick<Usage, 'calls' | 'automatic'> & {
  connectionId: string;
  day: number;
  allowanceSpent: boolean;
  refusals: { source: Endpoint; at: number }[];
};

const shelf = shelfByPrivacy<Tally>(
  'usage',
  ({ calls, automatic, refusals }) =>
    isRecord(calls) && typeof automatic === 'number' && Array.isArray(refusals) && refusals.every(isRecord),
);

/** Counts start again at midnight UTC, and everything does with a new key. */
function broughtUpToDate(stored: Tally | undefined, connectionId: string): Tally {
  const now = Date.now();
  const day = Math.floor(now / DAY_MS);
  const own = stored?.connectionId === connectionId ? stored : undefined;
  const refusals = own?.refusals.filter(({ at }) => at <= now && now - at < DAY_MS) ?? [];
  if (own?.day === day) return { ...own, refusals };
  return { connectionId, day, calls: {}, automatic: 0, allowanceSpent: false, refusals };
}

/** A call that `isBudgeted` is an automatic one, and is paid from the day's budget for those. */
export type Payer = { connectionId: string; isPrivate: boolean; isBudgeted?: boolean };

const change = ({ connectionId, isPrivate }: Payer, next: (tally: Tally) => Tally) =>
  shelf(isPrivate).update('tally', (stored) => next(broughtUpToDate(stored, connectionId)));

export async function readUsage(connectionId = ''): Promise<Usage> {
  const stored = await Promise.all([shelf(false).get('tally'), shelf(true).get('tally')]);
  const tallies = stored.map((tally) => broughtUpToDate(tally, connectionId));
  const calls: Usage['calls'] = {};
  for (const [source, count] of tallies.flatMap((tally) => Object.entries(tally.calls) as [Endpoint, number][])) {
    calls[source] = (calls[source] ?? 0) + count;
  }
  const isSpent = tallies.some((tally) => tally.allowanceSpent);
  const left = isSpent ? 0 : Math.max(0, COMMUNITY_CALLS_A_DAY - (calls['community-ip'] ?? 0));
  return {
    calls,
    automatic: tallies.reduce((sum, tally) => sum + tally.automatic, 0),
    lacks: [...new Set(tallies.flatMap((tally) => tally.refusals.map(({ source }) => source)))],
    allowance: { left, of: COMMUNITY_CALLS_A_DAY },
  };
}

/** A call counts if the service did, or may have done, the work. One that it refused or never got does not. */
const CHARGED_FAILURES = new Set(['timeout', 'unreadable', 'too-large', 'url-unreachable']);

export function recordCall(payer: Payer, source: Endpoint, problem: Problem | undefined): Promise<void> {
  const isCharged = !problem || CHARGED_FAILURES.has(problem.kind);
  return change(payer, (before) => {
    const tally = payer.isBudgeted && !isCharged ? { ...before, automatic: Math.max(0, before.automatic - 1) } : before;
    const others = tally.refusals.filter((refusal) => refusal.source !== source);
    if (problem?.kind === 'not-in-plan') return { ...tally, refusals: [...others, { source, at: Date.now() }] };
    const isCommunity = source === 'community-ip';
    if (problem?.kind === 'quota') return { ...tally, allowanceSpent: tally.allowanceSpent || isCommunity };
    if (!isCharged) return tally;
    const calls = { ...tally.calls, [source]: (tally.calls[source] ?? 0) + 1 };
    return { ...tally, calls, refusals: others, allowanceSpent: tally.allowanceSpent && !isCommunity };
  });
}

/** Takes one call from the day's budget for automatic checks, before it is made, or says that none is left. A call that is refused gives it back. */
export async function takeFromBudget(payer: Payer, budget: number): Promise<boolean> {
  return await navigator.locks.request('automatic-budget', async () => {
    if ((await readUsage(payer.connectionId)).automatic >= budget) return false;
    await change(payer, (tally) => ({ ...tally, automatic: tally.automatic + 1 }));
    return true;
  });
}
