// What the screens are told of the set-up. It never holds a key.
import { sourceStatuses, unknownSourcesIn, type SourceStatus } from '@/lib/features/sources/status';
import type { SourceName } from '@/lib/intel/findings';
import { callsIn } from '@/lib/platform/gateway/usage';
import type { Run } from '@/lib/intel/report';
import { sourcesInUse } from '@/lib/lookup/known';
import type { Policy } from '@/lib/platform/settings/policy';
import type { Settings } from '@/lib/platform/settings/schema';
import { currentSetup } from '@/lib/platform/settings/setup';
import { SANDBOXES } from '@/lib/sources/main-service';

/** Today's calls of all the sources. */
export type Usage = {
  calls: { name: string; count: number }[];
  automatic: number;
  /** What is left of the free lookups, for a key that depends on them. */
  allowance?: { left: number; of: number };
};

/** A source that can be asked now. `isUsual` says that a hover asks it. */
export type Asker = SourceName & { isUsual: boolean; perMinute?: number; leftToday?: number };

/** `settings` are those that hold, with the policy applied. `own` are the user's, without it. */
export type Status = {
  policy: Policy;
  settings: Settings;
  own: Settings;
  /** Changes whenever the address or the key does. */
  connectionId?: string;
  address?: string;
  /** Whether the main service has a key. */
  hasKey: boolean;
  askers: Asker[];
  sources: SourceStatus[];
  hasFeedToken: boolean;
  usage: Usage;
  sandboxes: Run[];
};

export async function readStatus(): Promise<Status> {
  const setup = await currentSetup();
  const { settings, own, connection, policy } = setup;
  const inUse = await sourcesInUse(setup);
  return {
    settings,
    own,
    policy: { ...policy, faults: [...policy.faults, ...unknownSourcesIn(setup)] },
    askers: inUse.flatMap(({ source, usage, further, ...use }) => {
      const { perMinute, perDay } = source.limits?.(setup) ?? {};
      const leftToday = perDay && Math.max(0, perDay - callsIn(usage));
      return use.connection?.key
        ? { id: source.id, name: source.name, isUsual: further?.onHover ?? true, perMinute, leftToday }
        : [];
    }),
    sources: await sourceStatuses(setup),
    connectionId: connection?.id,
    address: connection?.address,
    hasKey: Boolean(connection?.key),
    hasFeedToken: Boolean(connection?.feedToken),
    usage: {
      calls: inUse.flatMap(({ source, usage }) =>
        Object.entries(usage.calls).map(([endpoint, count]) => ({
          name: source.endpoints[endpoint]?.name ?? endpoint,
          count,
        })),
      ),
      automatic: inUse.reduce((sum, { usage }) => sum + usage.automatic, 0),
      allowance: inUse.map(({ source, usage }) => source.allowance?.(usage)).find(Boolean),
    },
    sandboxes: SANDBOXES,
  };
}
