// Changes of the settings. A policy is enforced here and in `setup.ts`, whatever a screen shows.
import { withRule } from '@/lib/platform/settings/levels';
import { isSiteLocked, LOCKED, ownChanges } from '@/lib/platform/settings/locks';
import { mergeChanges } from '@/lib/platform/settings/merge';
import type { Settings, SiteRule } from '@/lib/platform/settings/schema';
import * as store from '@/lib/platform/settings/store';
import { mayHoldKey, parseMirror } from '@/lib/platform/settings/subscriptions';
import { settingsFile } from '@/lib/platform/settings/transfer';
import { parseAddress, withStoredForms } from '@/lib/platform/settings/typed-values';
import { fitCache } from '@/lib/lookup/cache';
import { changeSetup, currentSetup } from '@/lib/platform/settings/setup';

export async function changeSettings(sent: Partial<Settings>, seen: Partial<Settings> = {}): Promise<void> {
  const { policy } = await currentSetup();
  const changes = withStoredForms(sent);
  if (changes.catalogueMirror) changes.catalogueMirror = parseMirror(changes.catalogueMirror);
  await changeSetup(() => store.storeSettings((own) => ownChanges(mergeChanges(own, seen, changes), own, policy)));
  if (changes.cacheMegabytes) await fitCache((await currentSetup()).settings);
}

export async function setSite(rule: SiteRule): Promise<void> {
  if (isSiteLocked((await currentSetup()).policy, rule.origin)) throw new Error(LOCKED);
  await changeSetup(() => store.storeSettings(({ sites }) => ({ sites: withRule(sites, rule) })));
}

export async function connect(address: string, key: string): Promise<void> {
  const { policy } = await currentSetup();
  if ((policy.address !== undefined && parseAddress(address) !== policy.address) || (policy.hasKey && key))
    throw new Error(LOCKED);
  await changeSetup(() => store.connect(address, key));
}

export async function forgetKey(): Promise<void> {
  if ((await currentSetup()).policy.hasKey) throw new Error(LOCKED);
  await changeSetup(store.forgetKey);
}

export async function setFeedToken(token: string): Promise<void> {
  const { policy, connection } = await currentSetup();
  if (policy.hasFeedToken) throw new Error(LOCKED);
  if (!connection) throw new Error('Enter the service’s address in the settings first.');
  await changeSetup(() => store.setFeedToken(connection.address, token));
}

/** The user's own settings, without what a policy adds, and without a subscription that needs a secret. */
export async function exportSettings(): Promise<string> {
  const { own, connection } = await currentSetup();
  const subscriptions = (await store.loadSubscriptions())
    .filter(({ address, authorization }) => !authorization && !mayHoldKey(address))
    .map(({ address, name, meaning }) => ({ address, name, meaning }));
  return settingsFile({
    address: connection?.address,
    settings: own,
    ...(subscriptions.length > 0 && { subscriptions }),
  });
}
