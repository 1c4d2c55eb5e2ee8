import type { Problem } from '@/lib/intel/problem';
import { retryAfterSeconds } from '@/lib/platform/gateway/http';

/** The service's messages are templates, so they are matched by their telling words. */
const UNAUTHORISED: [RegExp, (message: string) => Problem][] = [
  [/access ip/i, (message) => ({ kind: 'address-not-bound', address: /:\s*\{?([\da-f.:]{3,45})/i.exec(message)?.[1] })],
  [/expired/i, () => ({ kind: 'key-expired' })],
  [/account/i, () => ({ kind: 'account-disabled' })],
  [/key status/i, () => ({ kind: 'key-disabled' })],
  [/no access to the api/i, () => ({ kind: 'not-in-plan' })],
  [/no access/i, (message) => ({ kind: 'forbidden', message })],
  [/key/i, () => ({ kind: 'key-wrong' })],
];

export const PERIODS = ['daily', 'monthly', 'total'] as const;

/** The one of these words that a message holds. An unfilled template holds them all, and so names none. */
export function onlyWordIn<Word extends string>(message: string, words: readonly Word[]): Word | undefined {
  const held = words.filter((word) => message.toLowerCase().includes(word));
  return held.length === 1 ? held[0] : undefined;
}

/** Names what an error reply means. `message` is missing when the reply was not in the service's envelope. */
export function problemOf(status: number, message: string | undefined, retryAfter: string | null): Problem {
  if (message && /quota/i.test(message)) return { kind: 'quota', period: onlyWordIn(message, PERIODS) };
  if (status === 429) return { kind: 'rate-limit', retryAfterSeconds: retryAfterSeconds(retryAfter) };
  if (message === undefined || status === 404) return { kind: 'not-the-service', status };
  if (status === 401 || status === 403) {
    return UNAUTHORISED.find(([words]) => words.test(message))?.[1](message) ?? { kind: 'forbidden', message };
  }
  if (status === 405) return { kind: 'wrong-method' };
  if (status >= 500) return { kind: /download/i.test(message) ? 'url-unreachable' : 'server-fault' };
  return { kind: 'rejected', message };
}
