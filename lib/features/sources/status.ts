// What the screens are told of the further sources. It never holds a key.
import { usageOf } from '@/lib/platform/gateway/gateway';
import { callsIn } from '@/lib/platform/gateway/usage';
import type { Setup } from '@/lib/platform/settings/setup';
import { givenFor, isForbidden, namesOf } from '@/lib/platform/settings/sources';
import { FURTHER_SOURCES } from '@/lib/sources/registry';

export const sourceStatuses = (setup: Setup) =>
  Promise.all(
    FURTHER_SOURCES.map(async (source) => {
      const { options, example: _, ...offer } = source.offer;
      const [named, connection] = [{ id: source.id, ...offer }, source.connection(setup)];
      return {
        id: source.id,
        name: source.name,
        offer,
        options: options(setup),
        given: givenFor(setup.policy.sources, named),
        isForbidden: isForbidden(setup.policy, named),
        /** It is missing while the source is not connected. */
        address: connection?.address,
        isOwn: Boolean(connection?.isOwn),
        callsToday: connection ? callsIn(await usageOf(source, setup)) : 0,
      };
    }),
  );
export type SourceStatus = Awaited<ReturnType<typeof sourceStatuses>>[number];

/** A misspelt name would otherwise forbid nothing, and say nothing. */
export function unknownSourcesIn({ policy }: Setup): string[] {
  const known = new Set(FURTHER_SOURCES.flatMap(({ id, offer }) => namesOf({ id, ...offer })));
  const faults = (key: string, names: string[]) =>
    names.filter((name) => !known.has(name)).map((name) => `${key}: There is no source “${name}”.`);
  return [
    ...faults(
      'sources',
      policy.sources.map(({ name }) => name),
    ),
    ...faults('forbidSources', policy.forbiddenSources),
  ];
}
