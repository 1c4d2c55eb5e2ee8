// The values under which a source on this machine may know an indicator: itself, its host, and the domains above that.
import { getDomain } from 'tldts';
import type { Indicator } from '@/lib/finder';
import type { Question } from './findings';
import { hiddenBy, hostOf, withoutCredentials } from './indicator';
import { formatRange, rangeKey, rangeOfAddress, rangesAround, type RangeSize } from './ranges';

/** `range` is set if the key stands for a range that holds the value. */
export type Candidate = {
  key: string;
  value: string;
  type: Indicator['type'];
  relation: Question['relation'];
  range?: string;
};

/** Private suffixes count too: that `github.io` is listed says nothing of one user's site under it. */
function parentsOf(host: string): string[] {
  const own = getDomain(host, { allowPrivateDomains: true, extractHostname: false, validateHostname: false }) ?? host;
  const parents = [];
  for (let name = host; name.length > own.length;) parents.push((name = name.slice(name.indexOf('.') + 1)));
  return parents;
}

export function candidatesOf(indicator: Indicator): Candidate[] {
  const { type, value } = withoutCredentials(indicator);
  const exact = type === 'url' && value.includes('#') ? [value, value.slice(0, value.indexOf('#'))] : [value];
  const host = hiddenBy(indicator) ? undefined : hostOf(indicator);
  return [
    ...exact.map((key) => ({ key, value: key, type, relation: 'exact' as const })),
    ...(host && type === 'url' ? [{ key: host.value, ...host, relation: 'host' as const }] : []),
    ...(host?.type === 'domain' ? parentsOf(host.value) : []).map((key) => ({
      key,
      value: key,
      type: 'domain' as const,
      relation: 'parent' as const,
    })),
  ];
}

/** The ranges around the indicator's address that the source has. */
export function rangeCandidatesOf(
  indicator: Indicator,
  sizes: readonly RangeSize[],
  isKnown: (key: string) => boolean,
): Candidate[] {
  const host = sizes.length && !hiddenBy(indicator) ? hostOf(indicator) : undefined;
  const address = host && rangeOfAddress(host);
  if (!host || !address) return [];
  const relation = indicator.type === 'url' ? 'host' : 'range';
  return rangesAround(address, sizes).flatMap((range) => {
    const key = rangeKey(range);
    return isKnown(key) ? { key, ...host, relation, range: formatRange(range) } : [];
  });
}
