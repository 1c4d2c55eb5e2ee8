// What an HTTP status means for a source that answers in JSON.
import type { Problem } from '@/lib/intel/problem';
import { retryAfterSeconds, type Received } from '@/lib/platform/gateway/http';

/** `body` is missing if the reply was no JSON. */
export type JsonReply = Received<unknown>;

/** A source's own cause and advice for some kinds of problem. */
export type Words = Partial<Record<Problem['kind'], Problem['words']>>;

export function problemIn({ status, body, retryAfter }: JsonReply): Problem | undefined {
  if (status === 429) return { kind: 'rate-limit', retryAfterSeconds: retryAfterSeconds(retryAfter) };
  if (body === undefined) return { kind: 'not-the-service', status };
  if (status === 401 || status === 403) return { kind: 'key-wrong' };
  if (status === 400 || status === 422) return { kind: 'rejected', message: `HTTP ${status}` };
  if (status === 405) return { kind: 'wrong-method' };
  if (status >= 500) return { kind: 'server-fault' };
  return status === 200 ? undefined : { kind: 'not-the-service', status };
}
