// The lists and the team's notes that are fetched from an address. An address may hold a key, so only the worker sees it.
import { z } from 'zod';
import { guard } from '@/lib/intel/guard';
import { fingerprint, hostOf } from '@/lib/intel/indicator';

export const MEANINGS = ['malicious', 'suspicious', 'context'] as const;
export type Meaning = (typeof MEANINGS)[number];
export type ListId = `list:${string}`;

export const MOST_SUBSCRIPTIONS = 100;

/** What a settings file may hold. `meaning` is for a format that carries none. `notes` is a file of team notes. */
export const sharedSubscriptionSchema = z.object({
  address: z.string().max(4000),
  name: z.string().max(120).optional(),
  meaning: z.enum([...MEANINGS, 'notes']).optional(),
});
export type SharedSubscription = z.output<typeof sharedSubscriptionSchema>;

export const typedSubscriptionSchema = sharedSubscriptionSchema.extend({
  user: z.string().max(500).optional(),
  /** A password if there is a user, and a bearer token otherwise. */
  secret: z.string().max(4000).optional(),
});

export const subscriptionSchema = sharedSubscriptionSchema.extend({
  id: z.templateLiteral(['list:', z.string()]),
  authorization: z.string().optional(),
  isLocked: z.boolean().optional(),
});
export type Subscription = z.output<typeof subscriptionSchema>;

/** A long word with a digit, or a very long one, is taken for a key. The id of a TAXII collection is none. */
const looksLikeKey = (part: string, before = '') =>
  before !== 'collections' && /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{10,}|[a-z\d]{22,}|^[\da-f-]{32,}$/i.test(part);

/** The address with “…” in the place of its query and of each part of its path that may be a key. */
export function withoutKey(address: string): string {
  const { origin, pathname, search } = new URL(address);
  const path = pathname.split('/').map((part, at, parts) => (looksLikeKey(part, parts[at - 1]) ? '…' : part));
  return origin + path.join('/') + (search && '?…');
}

export const mayHoldKey = (address: string): boolean => withoutKey(address) !== address;

/** Plain HTTP is for this machine, and for an intranet host that is sent no secret. */
export function isSafeRoute(address: string, hasSecret: boolean): boolean {
  const host = hostOf({ type: 'url', value: address });
  const rule = host && guard(host, { ownDomains: [], ownNetworks: [] });
  return (
    address.startsWith('https:') || rule === 'loopback' || host?.value === 'localhost' || (Boolean(rule) && !hasSecret)
  );
}

const base64 = (text: string) => btoa(String.fromCharCode(...new TextEncoder().encode(text)));

/** Throws with the reason, which never repeats the address. */
export function parseSubscription({
  address: typed,
  name,
  meaning,
  ...login
}: z.output<typeof typedSubscriptionSchema>): Subscription {
  const written = /^[a-z]+:\/\//i.test(typed.trim()) ? typed.trim() : `https://${typed.trim()}`;
  const url = /^https?:\/\/\S+$/i.test(written) && URL.canParse(written) ? new URL(written) : undefined;
  if (!url) throw new Error('That is not a web address. It should look like https://example.com/list.txt.');
  const user = login.user?.trim() || decodeURIComponent(url.username);
  const secret = login.secret?.trim() || decodeURIComponent(url.password);
  if (!user && /[^!-~]/.test(secret))
    throw new Error('The token contains a character that is not allowed. Copy it again.');
  const authorization = user ? `Basic ${base64(`${user}:${secret}`)}` : secret ? `Bearer ${secret}` : undefined;
  const address = url.origin + url.pathname + url.search;
  if (!isSafeRoute(address, Boolean(authorization) || mayHoldKey(address)))
    throw new Error(
      'The address must start with https://. Plain http:// works only for an intranet host, with no password or key.',
    );
  const id = `list:${meaning === 'notes' ? 'notes ' : ''}${fingerprint(address)}` as const;
  return { id, address, name: name?.trim() || undefined, meaning, authorization };
}

/** The address of a copy of the catalogue's lists, or the empty string for none. */
export const parseMirror = (typed: string): string =>
  typed.trim() && parseSubscription({ address: typed }).address.replace(/\/*(?:\?.*)?$/, '');
