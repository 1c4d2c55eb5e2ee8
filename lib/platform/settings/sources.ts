// The connections to further sources, and what a policy says of them. Which sources exist is not known here.
import { z } from 'zod';
import { fingerprint } from '@/lib/intel/indicator';

/** `id` changes with the address or key, so that work begun under the old ones can tell. */
export const connectionSchema = z.object({
  id: z.string(),
  address: z.string(),
  key: z.string().optional(),
  feedToken: z.string().optional(),
  /** The user has declared it the team's own server, which may be told internal values. */
  isOwn: z.boolean().optional(),
});
export type Connection = z.output<typeof connectionSchema>;

/** What the user has changed of a source's own defaults. */
export const sourceOptionsSchema = z.object({
  onHover: z.boolean(),
  cacheHours: z
    .number()
    .min(0.1)
    .max(24 * 90),
  perMinute: z.int().min(1).max(10_000),
  perDay: z.int().min(1).max(10_000_000),
  thresholds: z.record(z.string(), z.int().min(1).max(100)),
});

/** What a policy supplies for one source. Whatever it supplies is locked. */
export type GivenSource = { name: string; address?: string; hasKey: boolean; onHover?: boolean; isOwn?: boolean };

/** A policy may name a source, or its maker if that has several. `address` is the usual one. */
type Named = { id: string; maker?: string; address?: string; isTeams?: boolean };

export const plainName = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

export const namesOf = ({ id, maker }: Named): string[] => [id, ...(maker ? [plainName(maker)] : [])];

export const givenFor = <Given extends { name: string }>(all: readonly Given[], source: Named): Given | undefined =>
  namesOf(source)
    .map((name) => all.find((given) => given.name === name))
    .find(Boolean);

type Rules = { sources: GivenSource[]; forbiddenSources: string[]; lockSources: boolean };

export const isForbidden = (policy: Rules, source: Named): boolean =>
  namesOf(source).some((name) => policy.forbiddenSources.includes(name)) ||
  (policy.lockSources && !givenFor(policy.sources, source));

export type SourceKeys = { typed: Record<string, Connection | undefined>; given: { name: string; key?: string }[] };

export function connectionOf(
  { policy, sourceKeys }: { policy: Rules; sourceKeys: SourceKeys },
  source: Named,
): Connection | undefined {
  if (isForbidden(policy, source)) return undefined;
  const [given, typed] = [givenFor(policy.sources, source), sourceKeys.typed[source.id]];
  const key = givenFor(sourceKeys.given, source)?.key;
  // The policy's key never goes to an address that the user chose, and the user's never to another than it was typed for.
  const address = given?.address ?? (key ? source.address : typed?.address);
  const own = typed?.address === address ? typed : undefined;
  const found = key && address ? { id: fingerprint(`${address} ${key}`), address, key } : own;
  const isOwn = source.isTeams && (given?.isOwn ?? own?.isOwn);
  // The id differs too, so a call that was queued for the team's own server stops when it no longer is that.
  return found && { ...found, isOwn, id: isOwn ? `${found.id} own` : found.id };
}
