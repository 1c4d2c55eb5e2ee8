// Only the worker opens this. Content scripts cannot reach the extension's IndexedDB, as they can `storage.local`.
import { del, delMany, get, getMany, update } from 'idb-keyval';
import { z } from 'zod';
import { openDatabase } from '@/lib/platform/storage/database';
import { defineFormat } from '@/lib/platform/storage/store';
import { readPolicy } from './policy';
import { readSettings, type Settings } from './schema';
import { connectionSchema, type Connection, type SourceKeys } from './sources';
import { subscriptionSchema, type Subscription } from './subscriptions';
import { parseAddress, parseKey } from './typed-values';

const store = openDatabase('settings');

const connectionFormat = defineFormat(connectionSchema);

const settingsFormat = defineFormat(z.object({ settings: z.record(z.string(), z.unknown()) }));
const settingsIn = (stored: unknown) => settingsFormat.read(stored)?.settings;

export const loadSettings = async (): Promise<Settings> => readSettings(settingsIn(await get('settings', store)));

const policyFormat = defineFormat(z.object({ id: z.string(), managed: z.record(z.string(), z.unknown()) }));

/** The last policy that the browser gave. The document that uploads could not ask for it. */
export const loadPolicy = async (): Promise<Record<string, unknown> | undefined> =>
  policyFormat.read(await get('policy', store))?.managed;

export function storePolicy(managed: Record<string, unknown>): Promise<void> {
  const change = (stored: unknown) => {
    const last = policyFormat.read(stored);
    const isSame = last && ['serviceAddress', 'apiKey'].every((name) => last.managed[name] === managed[name]);
    return policyFormat.write({ id: isSame ? last.id : crypto.randomUUID(), managed });
  };
  return Object.keys(managed).length ? update('policy', change, store) : del('policy', store);
}

export async function loadConnection(): Promise<Connection | undefined> {
  const [storedOwn, storedPolicy] = await getMany(['connection', 'policy'], store);
  const own = connectionFormat.read(storedOwn);
  const { id = '', managed = {} } = policyFormat.read(storedPolicy) ?? {};
  const {
    policy: { address },
    key,
    feedToken,
  } = readPolicy(managed);
  if (!address) return address === null ? undefined : own;
  // What the user typed for another address never goes to the policy's.
  const typed = own?.address === address ? own : undefined;
  return {
    id: key || !typed ? id : typed.id,
    address,
    key: key ?? typed?.key,
    feedToken: feedToken ?? typed?.feedToken,
  };
}

/** Stores only what was chosen, so that a later release can still improve the other defaults. */
export function storeSettings(changesTo: (current: Settings) => Partial<Settings>): Promise<void> {
  const change = (stored: unknown) => {
    const chosen = settingsIn(stored);
    return settingsFormat.write({ settings: { ...chosen, ...changesTo(readSettings(chosen)) } });
  };
  return update('settings', change, store);
}

function storeConnection(next: (current?: Connection) => Omit<Connection, 'id'> | undefined): Promise<void> {
  const change = (stored: unknown) => {
    const current = connectionFormat.read(stored);
    const wanted = next(current);
    const same = wanted?.address === current?.address && wanted?.key === current?.key;
    // The token is for one address, as the key is.
    const feedToken = wanted?.address === current?.address ? current?.feedToken : undefined;
    return wanted && connectionFormat.write({ feedToken, ...wanted, id: (same && current?.id) || crypto.randomUUID() });
  };
  return update('connection', change, store);
}

/** An empty key keeps the saved one, but only for the address that it was given for. */
export function connect(typedAddress: string, typedKey: string): Promise<void> {
  const address = parseAddress(typedAddress);
  const key = parseKey(typedKey);
  return storeConnection((current) => ({
    address,
    key: key || (current?.address === address ? current.key : undefined),
  }));
}

/** An empty token makes the feeds use the key again. */
export function setFeedToken(address: string, typed: string): Promise<void> {
  const feedToken = parseKey(typed) || undefined;
  return storeConnection((current) => ({
    address,
    key: current?.address === address ? current.key : undefined,
    feedToken,
  }));
}

export const forgetKey = (): Promise<void> => storeConnection((current) => current && { address: current.address });

const sourcesFormat = defineFormat(
  z.object({ all: z.record(z.string(), connectionSchema.optional().catch(undefined)) }),
);
const sourcesIn = (stored: unknown) => sourcesFormat.read(stored)?.all ?? {};

export const loadSources = async (): Promise<SourceKeys['typed']> => sourcesIn(await get('sources', store));

export const storeSource = (id: string, connection: Connection | undefined): Promise<void> =>
  update('sources', (stored) => sourcesFormat.write({ all: { ...sourcesIn(stored), [id]: connection } }), store);

const subscriptionsFormat = defineFormat(z.object({ all: z.array(subscriptionSchema.optional().catch(undefined)) }));
const subscriptionsIn = (stored: unknown) => subscriptionsFormat.read(stored)?.all.filter((each) => !!each) ?? [];

export const loadSubscriptions = async (): Promise<Subscription[]> =>
  subscriptionsIn(await get('subscriptions', store));

export const storeSubscriptions = (change: (all: Subscription[]) => Subscription[]): Promise<void> =>
  update('subscriptions', (stored) => subscriptionsFormat.write({ all: change(subscriptionsIn(stored)) }), store);

/** The copy of a policy stays: erasing must not lift it. */
export const eraseSettings = (): Promise<void> =>
  delMany(['connection', 'settings', 'sources', 'subscriptions'], store);
