/** Why a lookup failed. None of these ever holds a request URL, because that holds the key. */
export type Problem =
  | { kind: 'address-not-bound'; address?: string }
  | { kind: 'quota'; period?: 'daily' | 'monthly' | 'total' }
  | { kind: 'rate-limit'; retryAfterSeconds?: number }
  | { kind: 'forbidden' | 'rejected'; message: string }
  | { kind: 'not-the-service'; status: number }
  | {
      kind:
        | 'no-key'
        | 'against-policy'
        | 'key-wrong'
        | 'key-expired'
        | 'key-disabled'
        | 'account-disabled'
        | 'not-in-plan'
        | 'wrong-method'
        | 'server-fault'
        | 'url-unreachable'
        | 'offline'
        | 'timeout'
        | 'redirected'
        | 'unreadable'
        | 'too-large'
        | 'analysis-overdue'
        | 'connection-changed';
    };

const TEMPORARY = new Set<Problem['kind']>(['rate-limit', 'server-fault', 'offline', 'timeout', 'not-the-service']);

/** Whether the same call may well succeed a little later with nothing changed. */
export const isTemporary = (problem: Problem): boolean => TEMPORARY.has(problem.kind);

/** How long the service has asked us to wait, within reason. */
export const retryAfterMs = (problem: Problem): number =>
  problem.kind === 'rate-limit' ? Math.min(problem.retryAfterSeconds ?? 0, 3600) * 1000 : 0;
