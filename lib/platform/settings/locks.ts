// How a policy and the user's own settings make the settings that hold.
import { PIVOTS } from './pivot-templates';
import { ruleFor } from './levels';
import type { Policy } from './policy';
import type { Settings } from './schema';

export const LOCKED = 'Your organisation’s policy has set this, so it cannot be changed here.';

export const isSiteLocked = (policy: Policy, origin: string): boolean =>
  policy.lockSites || ruleFor(policy.sites, origin) !== undefined;

export const isPivotLocked = (policy: Policy, name: string): boolean =>
  policy.lockPivots || policy.ownPivots.some((pivot) => pivot.name === name);

const fixedIn = ({ fixed }: Policy) => Object.entries(fixed).filter(([, value]) => value !== undefined);

export function underPolicy(own: Settings, policy: Policy): Settings {
  return {
    ...own,
    ...Object.fromEntries(fixedIn(policy)),
    ownDomains: [...new Set([...policy.ownDomains, ...own.ownDomains])],
    ownNetworks: [...new Set([...policy.ownNetworks, ...own.ownNetworks])],
    sites: [...policy.sites, ...own.sites.filter(({ origin }) => !isSiteLocked(policy, origin))],
    ownPivots: [...policy.ownPivots, ...own.ownPivots.filter(({ name }) => !isPivotLocked(policy, name))],
    hiddenPivots: policy.lockPivots ? PIVOTS.map(({ name }) => name) : own.hiddenPivots,
  };
}

/** What of some changes is the user's to store. What the policy overrides stays as it was, for when the policy goes. */
export function ownChanges(changes: Partial<Settings>, own: Settings, policy: Policy): Partial<Settings> {
  const { sites, ownPivots } = changes;
  const unlocked = <Item>(wanted: Item[], had: Item[], isLocked: (item: Item) => boolean) => [
    ...had.filter(isLocked),
    ...wanted.filter((item) => !isLocked(item)),
  ];
  const locked = new Set([...fixedIn(policy).map(([name]) => name), ...(policy.lockPivots ? ['hiddenPivots'] : [])]);
  return {
    ...Object.fromEntries(Object.entries(changes).filter(([name]) => !locked.has(name))),
    ...(sites && { sites: unlocked(sites, own.sites, ({ origin }) => isSiteLocked(policy, origin)) }),
    ...(ownPivots && { ownPivots: unlocked(ownPivots, own.ownPivots, ({ name }) => isPivotLocked(policy, name)) }),
  };
}
