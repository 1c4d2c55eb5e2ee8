import type { Endpoint } from '@/lib/intel/findings';

/** What the user did, or had turned on, that made something leave. */
export type Cause =
  | 'hover'
  | 'click'
  | 'refresh'
  | 'compromise'
  | 'auto'
  | 'scan'
  | 'list'
  | 'poll'
  | 'test'
  | 'search'
  | 'upload'
  | 'sync'
  | 'pivot';

/**
 * How a call ended. A browser does not tell a connection that was never made from one that broke after the request had
 * arrived, so both are `connection-failed`.
 */
export type SentResult = 'answered' | 'error-reply' | 'connection-failed' | 'timed-out' | 'cancelled' | 'opened';

/**
 * One thing that Loupe sent or tried to send. `to` is a host, and `what` never holds the key. It has no `result` if the
 * browser was closed before the call ended.
 */
export type Sent = {
  at: number;
  cause: Cause;
  to: string;
  endpoint: Endpoint | 'feed' | 'link';
  what: string;
  result?: SentResult;
};

export function resultOf(failure: { kind: string } | undefined): SentResult {
  if (!failure) return 'answered';
  return failure.kind === 'offline' ? 'connection-failed' : failure.kind === 'timeout' ? 'timed-out' : 'error-reply';
}
