// What the screens are told of the set-up. It never holds a key.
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

/** `settings` are those that hold, with the policy applied. `own` are the user's, without it. */
export type Status = {
  policy: Policy;
  settings: Settings;
  own: Settings;
  /** Changes whenever the address or the key does. */
  connectionId?: string;
  address?: string;
  hasKey: boolean;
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
    policy,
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
