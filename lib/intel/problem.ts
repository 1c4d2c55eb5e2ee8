type Cause =
  | { kind: 'address-not-bound'; address?: string }
  | { kind: 'quota'; period?: 'daily' | 'monthly' | 'total' }
  | { kind: 'rate-limit'; retryAfterSeconds?: number }
  /** `feature` is what the plan lacks, in the source's words. */
  | { kind: 'not-in-plan'; feature?: string }
  | { kind: 'forbidden' | 'rejected'; message: string }
  | { kind: 'not-the-service'; status: number }
  | {
      kind:
        | 'no-key'
        | 'against-policy'
        | 'daily-limit'
        | 'key-wrong'
        | 'key-expired'
        | 'key-disabled'
        | 'account-disabled'
        | 'wrong-method'
        | 'server-fault'
        | 'url-unreachable'
        | 'offline'
        | 'timeout'
        | 'redirected'
        | 'unreadable'
        | 'too-large'
        | 'analysis-overdue'
        | 'connection-changed'
        | 'cancelled';
    };

/**
 * Why a lookup failed. None of these ever holds a request URL, because that may hold the key. With `words`, a source
 * says the cause and the next step in its own way.
 */
export type Problem = Cause & { words?: readonly [cause: string, advice: string] };

const TEMPORARY = new Set<Problem['kind']>(['rate-limit', 'server-fault', 'offline', 'timeout', 'not-the-service']);

/** Whether the same call may well succeed a little later with nothing changed. */
export const isTemporary = (problem: Problem): boolean => TEMPORARY.has(problem.kind);

const ABOUT_ONE_QUESTION = new Set<Problem['kind']>([
  'not-in-plan',
  'forbidden',
  'rejected',
  'unreadable',
  'too-large',
  'url-unreachable',
]);

/** After such a problem, other values can still be asked. After any other, they would fail in the same way. */
export const isAboutOneQuestion = (problem: Problem): boolean => ABOUT_ONE_QUESTION.has(problem.kind);

/** How long the service has asked us to wait, within reason. */
export const retryAfterMs = (problem: Problem): number =>
  problem.kind === 'rate-limit' ? Math.min(problem.retryAfterSeconds ?? 0, 3600) * 1000 : 0;
