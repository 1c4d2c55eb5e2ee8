// The only way out, for lookups, searches, uploads and syncs alike.
//
// A call waits in the queue first. Only then does the gateway read the settings, so that a key that was forgotten or a
// domain that was added meanwhile still stops it. It then guards, logs, sends and counts.
import type { Indicator } from '@/lib/finder';
import { failed, type Failed, type Hold, type Unanswered } from '@/lib/intel/findings';
import { guard } from '@/lib/intel/guard';
import { retryAfterMs, type Problem } from '@/lib/intel/problem';
import { guardSearch } from '@/lib/intel/search-guard';
import { currentSetup, setupForSending, type Setup } from '@/lib/platform/settings/setup';
import type { Connection } from '@/lib/platform/settings/sources';
import { http, type Http } from './http';
import { logResult, logSent, type Cause, type LogKey } from './log';
import { pauseFor, takeTurn } from './pace';
import { enqueue } from './queue';
import { callsIn, readUsage, recordCall, takeFromBudget, type Payer, type Usage } from './usage';

/** An outside service, as far as the gateway has to know it. */
export type Service = {
  /** Names the service's daily counts on disk, so it never changes. */
  usageKey: string;
  connection(setup: Setup): Connection | undefined;
  /** `name` is shown beside counts and test results. `feature` completes "Your plan does not include …". */
  endpoints: Record<string, { name: string; feature?: string }>;
  /** The gateway makes no call beyond these. */
  limits?(setup: Setup): { perMinute: number; perDay: number };
  /** Lets a service with a small allowance save it for the calls that matter. */
  hold?(endpoint: string, cause: Cause, usage: Usage): Hold | undefined;
};

export type Intent = {
  cause: Cause;
  isPrivate: boolean;
  /** The user asks anew, so nothing that is remembered may answer: neither the cache nor an earlier refusal. */
  again?: boolean;
  /** The connection that the user agreed to. Without it, the one in use when the call is queued. */
  connectionId?: string;
  /** Stops a call that has not left yet. One that has left may be paid for, so its answer is still taken. */
  signal?: AbortSignal;
};

export type Call = {
  endpoint: string;
  /** What is sent, in words for the log. */
  what: string;
  /** The values and the free text that the call would tell the service. */
  discloses?: readonly Indicator[];
  texts?: readonly string[];
};

export type KeyedConnection = Connection & { key: string };
type Admitted = { state: 'admitted'; connection: KeyedConnection; logKey?: LogKey };

export type Send = <Result extends { state: string }>(
  call: Call,
  exchange: (connection: KeyedConnection, http: Http) => Promise<Result | Failed>,
) => Promise<Result | Unanswered>;

/** Nobody is waiting for these, so other calls go first. */
const BACKGROUND: readonly Cause[] = ['auto', 'list', 'poll', 'sync', 'watch'];
export const isUrgent = ({ cause }: Intent): boolean => !BACKGROUND.includes(cause);

export const usageOf = (service: Service, setup: Setup): Promise<Usage> =>
  readUsage(service.usageKey, service.connection(setup)?.id);

export const notInPlan = (service: Service, endpoint: string): Problem => ({
  kind: 'not-in-plan',
  feature: service.endpoints[endpoint]?.feature,
});

const payerOf = ({ usageKey }: Service, { cause, isPrivate }: Intent, connectionId: string): Payer => ({
  service: usageKey,
  connectionId,
  isPrivate,
  isAutomatic: cause === 'auto',
});

function forbidden(
  { cause }: Intent,
  { discloses = [], texts = [] }: Call,
  { settings, policy }: Setup,
  { isOwn }: Connection,
): Unanswered | undefined {
  const rule =
    discloses.map((indicator) => guard(indicator, settings)).find(Boolean) ??
    texts.map((text) => guardSearch(text, settings)).find((result) => 'rule' in result)?.rule;
  if (rule && !isOwn) return { state: 'withheld', rule };
  const isForbidden =
    cause === 'upload' ? policy.forbidUploads : policy.forbidUrlScans && discloses.some(({ type }) => type === 'url');
  return isForbidden ? failed({ kind: 'against-policy' }) : undefined;
}

/** The first half of a call: every check, and the line in the log. Only an upload, which outlasts the worker, needs it alone. */
export async function admit(service: Service, intent: Intent, call: Call): Promise<Admitted | Unanswered> {
  const setup = await setupForSending();
  const connection = service.connection(setup);
  if (intent.connectionId && connection?.id !== intent.connectionId) return failed({ kind: 'connection-changed' });
  if (!connection?.key) return failed({ kind: 'no-key' });
  const refusal = forbidden(intent, call, setup, connection);
  if (refusal) return refusal;

  const { endpoint, what } = call;
  const usage = await usageOf(service, setup);
  if (!intent.again && usage.lacks.includes(endpoint)) return failed(notInPlan(service, endpoint));
  const hold = service.hold?.(endpoint, intent.cause, usage);
  if (hold) return { state: 'held', hold };
  if (intent.signal?.aborted) return failed({ kind: 'cancelled' });
  const limits = service.limits?.(setup);
  if (limits && callsIn(usage) >= limits.perDay) return failed({ kind: 'daily-limit' });
  const retryAfterSeconds = limits && (await takeTurn(connection.id, limits.perMinute));
  if (retryAfterSeconds) return failed({ kind: 'rate-limit', retryAfterSeconds });
  const payer = payerOf(service, intent, connection.id);
  if (payer.isAutomatic && !(await takeFromBudget(payer, setup.settings.autoBudget)))
    return { state: 'held', hold: 'budget-spent' };

  const logKey = await logSent({ cause: intent.cause, to: connection.address, endpoint, what }, intent.isPrivate);
  return { state: 'admitted', connection: { ...connection, key: connection.key }, logKey };
}

type Ended = { endpoint: string; connectionId: string; logKey?: LogKey; problem?: Problem };

/** The second half: it logs and counts how the call ended. It says whether the connection is still the one in use. */
export async function settle(
  service: Service,
  intent: Intent,
  { endpoint, connectionId, logKey, problem }: Ended,
): Promise<boolean> {
  await logResult(logKey, problem);
  if (service.connection(await currentSetup())?.id !== connectionId) return false;
  if (service.limits && problem && retryAfterMs(problem)) await pauseFor(connectionId, retryAfterMs(problem));
  // A full disk must not cost the user an answer that is already paid for.
  await recordCall(payerOf(service, intent, connectionId), endpoint, problem).catch(() => undefined);
  return true;
}

const isFailed = (result: { state: string }): result is Failed => result.state === 'failed';

export function gateway(service: Service, wanted: Intent): Send {
  return async (call, exchange) => {
    const intent = { ...wanted, connectionId: wanted.connectionId ?? service.connection(await currentSetup())?.id };
    async function sendNow() {
      const admitted = await admit(service, intent, call);
      if (admitted.state !== 'admitted') return admitted;
      const { connection, logKey } = admitted;
      const result = await exchange(connection, http);
      const problem = isFailed(result) ? result.problem : undefined;
      if (!(await settle(service, intent, { endpoint: call.endpoint, connectionId: connection.id, logKey, problem })))
        return failed({ kind: 'connection-changed' });
      return problem?.kind === 'not-in-plan' ? failed(notInPlan(service, call.endpoint)) : result;
    }
    // A download can take many minutes, and only one runs at a time, so it takes no place in the queue.
    return intent.cause === 'sync' ? sendNow() : enqueue(service.usageKey, isUrgent(intent), sendNow);
  };
}
