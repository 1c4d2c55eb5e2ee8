// Connects and disconnects further sources.
import { problemOf } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import { gateway } from '@/lib/platform/gateway/gateway';
import { LOCKED } from '@/lib/platform/settings/locks';
import { changeSetup, currentSetup } from '@/lib/platform/settings/setup';
import { givenFor, isForbidden, type Connection } from '@/lib/platform/settings/sources';
import { storeSource } from '@/lib/platform/settings/store';
import { parseAddress, parseKey } from '@/lib/platform/settings/typed-values';
import { remoteSource } from '@/lib/sources/registry';

async function unlocked(id: string) {
  const [source, setup] = [remoteSource(id), await currentSetup()];
  if (!source?.offer) throw new Error('There is no such source.');
  const named = { id, ...source.offer };
  const given = givenFor(setup.policy.sources, named);
  if (isForbidden(setup.policy, named) || given?.hasKey) throw new Error(LOCKED);
  return { source, offer: source.offer, given, before: setup.sourceKeys.typed[id] };
}

type Typed = { id: string; address: string; key: string; isOwn?: boolean };

/**
 * Tests the key with one lookup, and stores it only if the source takes it. An empty key keeps the saved one, but only
 * for the address that it was given for.
 */
export async function connectSource(
  typed: Typed,
  isPrivate: boolean,
): Promise<{ isConnected: boolean; problem?: Problem }> {
  const { source, offer, given, before } = await unlocked(typed.id);
  const address = given?.address ?? parseAddress(typed.address.trim() || (offer.address ?? ''));
  const key = parseKey(typed.key) || (before?.address === address && before.key);
  if (!key) throw new Error('Enter the key.');
  const isSame = before?.address === address && before.key === key;
  const isOwn = offer.isTeams && typed.isOwn;
  const connection: Connection = { id: isSame ? before.id : crypto.randomUUID(), address, key, isOwn };

  const send = gateway({ ...source, connection: () => connection }, { cause: 'test', isPrivate, again: true });
  const reply = await source.ask(
    { source: source.id, topic: 'reputation', subject: offer.example, relation: 'exact' },
    send,
  );
  const problem = reply.state === 'failed' ? problemOf({ outcome: reply }) : undefined;
  // A source that counts a key's calls knows the key.
  const isConnected = !problem || ['quota', 'rate-limit', 'daily-limit'].includes(problem.kind);
  if (isConnected) await changeSetup(() => storeSource(source.id, connection));
  return { isConnected, problem };
}

export async function disconnectSource(id: string): Promise<void> {
  await unlocked(id);
  await changeSetup(() => storeSource(id, undefined));
}
