// What each key has spent today, and which endpoints its plan turned out to have or to lack.
import { z } from 'zod';
import type { Problem } from '@/lib/intel/problem';
import { DAY_MS } from '@/lib/intel/durations';
import { privateStore } from '@/lib/platform/storage/session';
import { defineStore } from '@/lib/platform/storage/store';

const counts = {
  connectionId: z.string(),
  day: z.number(),
  calls: z.record(z.string(), z.number()),
  automatic: z.number(),
};
const tallySchema = z.object({
  ...counts,
  /** The endpoints whose quota the service has called spent today. */
  spent: z.array(z.string()),
  /** The service's last word on whether the plan has each endpoint. */
  plan: z.record(z.string(), z.object({ has: z.boolean(), at: z.number() })),
});
type Tally = z.output<typeof tallySchema>;

function fromFormat1(stored: unknown): Tally {
  const refusals = z.array(z.object({ source: z.string(), at: z.number() }));
  const { value } = z.object({ value: z.object({ ...counts, refusals }) }).parse(stored);
  return {
    ...value,
    spent: [],
    plan: Object.fromEntries(value.refusals.map(({ source, at }) => [source, { has: false, at }])),
  };
}

const [onDisk, inMemory] = [defineStore('usage', tallySchema, [fromFormat1]), privateStore<Tally>('usage')];

export type Usage = Pick<Tally, 'calls' | 'automatic' | 'spent'> & {
  /** The endpoints that were refused when they were last tried. */
  refused: string[];
  /** Those of them that were refused within a day. They are not tried again until the user asks. */
  lacks: string[];
};

/** Whose quota a call spends. An automatic call is also paid from the day's budget for those. */
export type Payer = { service: string; connectionId: string; isPrivate: boolean; isAutomatic?: boolean };

/** Counts start again at midnight UTC, and everything does with a new key. */
function upToDate(stored: Tally | undefined, connectionId: string): Tally {
  const day = Math.floor(Date.now() / DAY_MS);
  const own = stored?.connectionId === connectionId ? stored : undefined;
  return own?.day === day ? own : { connectionId, day, calls: {}, automatic: 0, spent: [], plan: own?.plan ?? {} };
}

const change = ({ service, connectionId, isPrivate }: Payer, next: (tally: Tally) => Tally) =>
  (isPrivate ? inMemory : onDisk).update(service, (stored) => next(upToDate(stored, connectionId)));

export async function readUsage(service: string, connectionId = ''): Promise<Usage> {
  const tallies = (await Promise.all([onDisk.get(service), inMemory.get(service)])).map((tally) =>
    upToDate(tally, connectionId),
  );
  const calls: Usage['calls'] = {};
  for (const [endpoint, count] of tallies.flatMap((tally) => Object.entries(tally.calls)))
    calls[endpoint] = (calls[endpoint] ?? 0) + count;
  const lastWords = new Map(tallies.flatMap(({ plan }) => Object.entries(plan)).toSorted((a, b) => a[1].at - b[1].at));
  const refusals = [...lastWords].filter(([, { has }]) => !has);
  const isRecent = (at: number) => at <= Date.now() && Date.now() - at < DAY_MS;
  return {
    calls,
    automatic: tallies.reduce((sum, { automatic }) => sum + automatic, 0),
    spent: tallies.flatMap(({ spent }) => spent),
    refused: refusals.map(([endpoint]) => endpoint),
    lacks: refusals.flatMap(([endpoint, { at }]) => (isRecent(at) ? endpoint : [])),
  };
}

export const callsIn = ({ calls }: Usage): number => Object.values(calls).reduce((sum, count) => sum + count, 0);

/** A call counts if the service did, or may have done, the work. One that it refused or never got does not. */
const CHARGED_FAILURES = new Set(['timeout', 'unreadable', 'too-large', 'url-unreachable']);

export function recordCall(payer: Payer, endpoint: string, problem: Problem | undefined): Promise<void> {
  const isCharged = !problem || CHARGED_FAILURES.has(problem.kind);
  return change(payer, (before) => {
    const tally =
      payer.isAutomatic && !isCharged ? { ...before, automatic: Math.max(0, before.automatic - 1) } : before;
    const planWith = (has: boolean) => ({ ...tally.plan, [endpoint]: { has, at: Date.now() } });
    const others = tally.spent.filter((each) => each !== endpoint);
    if (problem?.kind === 'not-in-plan') return { ...tally, plan: planWith(false) };
    if (problem?.kind === 'quota') return { ...tally, spent: [...others, endpoint] };
    if (!isCharged) return tally;
    const calls = { ...tally.calls, [endpoint]: (tally.calls[endpoint] ?? 0) + 1 };
    return { ...tally, calls, spent: others, plan: problem ? tally.plan : planWith(true) };
  });
}

/** Takes one call from the day's budget for automatic checks, or says that none is left. A refused call gives it back. */
export async function takeFromBudget(payer: Payer, budget: number): Promise<boolean> {
  return await navigator.locks.request('automatic-budget', async () => {
    if ((await readUsage(payer.service, payer.connectionId)).automatic >= budget) return false;
    await change(payer, (tally) => ({ ...tally, automatic: tally.automatic + 1 }));
    return true;
  });
}
