// The settings, the connection and the policy as they hold now.
import { browser } from 'wxt/browser';
import { underPolicy } from './locks';
import { readPolicy, type Policy } from './policy';
import type { Settings } from './schema';
import { loadConnection, loadPolicy, loadSettings, loadSources, loadSubscriptions, storePolicy } from './store';
import type { Connection, SourceKeys } from './sources';
import type { Subscription } from './subscriptions';
import { announce } from '@/lib/platform/messages/notices';

/** `own` are the user's settings without the policy. */
export type Setup = {
  settings: Settings;
  own: Settings;
  connection?: Connection;
  /** The keys of further sources. `connectionOf` says which of them holds. */
  sourceKeys: SourceKeys;
  policy: Policy;
  subscriptions: Subscription[];
};

let follower: ((before: Setup) => void) | undefined;
/** The first reading of the policy, while it lasts. */
let following: Promise<void> | undefined;
let loaded: Promise<Setup> | undefined;

/** Firefox has no policy at all unless one names the extension. Any other failure must not pass for "none". */
const readManaged = (): Promise<Record<string, unknown>> =>
  browser.storage.managed
    .get(null)
    .catch((error) => (/manifest not found/i.test(String(error)) ? {} : Promise.reject(error)));

/**
 * Chromium can take five seconds from its start to give a policy, or to say that there is none. Until then the last
 * one holds. With no last one, only an extension that an administrator has installed waits.
 */
async function lastPolicy(): Promise<Record<string, unknown>> {
  const last = await loadPolicy();
  if (last || (await browser.management.getSelf()).installType !== 'admin') return last ?? {};
  const managed = await readManaged();
  await storePolicy(managed);
  return managed;
}

async function load(): Promise<Setup> {
  try {
    const [own, managed, chosen] = await Promise.all([loadSettings(), lastPolicy(), loadSubscriptions()]);
    const { policy, subscriptions: given, sourceKeys } = readPolicy(managed);
    const allowed = policy.lockSubscriptions ? [] : chosen.filter(({ id }) => given.every((each) => each.id !== id));
    return {
      settings: underPolicy(own, policy),
      own,
      connection: await loadConnection(),
      sourceKeys: { typed: await loadSources(), given: sourceKeys },
      policy,
      subscriptions: [...given, ...allowed],
    };
  } catch (error) {
    // Without the user's own domains nothing may be sent, so this fails now and is tried again by the next request.
    loaded = undefined;
    throw error;
  }
}

export const currentSetup = (): Promise<Setup> => (loaded ??= load());

/** Where a policy was in force, it may have been tightened while the browser was closed, so nothing leaves before it is known. */
export async function setupForSending(): Promise<Setup> {
  if (following && (await loadPolicy())) await following;
  return currentSetup();
}

export async function keyedConnection(): Promise<Connection> {
  const { connection } = await currentSetup();
  if (!connection?.key) throw new Error('IOC Loupe has no key yet. Enter one in the settings.');
  return connection;
}

export async function changeSetup(write: () => Promise<void>): Promise<void> {
  const before = await currentSetup().catch(() => undefined);
  await write();
  loaded = undefined;
  announce('settings');
  if (before) follower?.(before);
}

/** A policy that cannot be read, or stored, leaves the last one in force. */
async function followPolicy(): Promise<void> {
  try {
    const managed = await readManaged();
    if (JSON.stringify(managed) !== JSON.stringify((await loadPolicy()) ?? {}))
      await changeSetup(() => storePolicy(managed));
  } catch {
    console.warn('IOC Loupe could not read the policy.');
  }
}

export function listenForSetup(listener: typeof follower): void {
  follower = listener;
  browser.storage.onChanged.addListener((_, area) => area === 'managed' && void followPolicy());
  following = followPolicy().finally(() => (following = undefined));
  // By default a content script may read these. Firefox has no such call.
  for (const area of [browser.storage.managed, browser.storage.local, browser.storage.sync]) {
    area.setAccessLevel?.({ accessLevel: 'TRUSTED_CONTEXTS' }).catch(() => undefined);
  }
}
