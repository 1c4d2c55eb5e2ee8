// Which parts of the service can speak of an indicator.
import { wrapperOf, type Indicator } from '@/lib/finder';
import { hostOf, isAddress, isHash, withoutCredentials } from '@/lib/intel/indicator';
import type { Finding, Source } from '@/lib/intel/findings';

export type Ask = Omit<Finding, 'outcome'>;

/** The questions that bear on one indicator. The fallbacks serve, in order, a key whose plan lacks the main one. */
export type Plan = { main: Ask; fallbacks: Ask[]; compromise?: Ask; scan?: Ask };

const OLDER_FOR_ADDRESS: Source[] = ['ip-v1', 'community-ip'];
const OLDER_FOR_DOMAIN: Source[] = ['domain-v1'];

export const hiddenBy = ({ type, value }: Indicator): string | undefined =>
  type === 'url' ? wrapperOf(value) : undefined;

export function planFor(indicator: Indicator): Plan | undefined {
  if (isHash(indicator) || indicator.type === 'cve') {
    return {
      main: { source: isHash(indicator) ? 'file' : 'vulnerability', subject: indicator, relation: 'exact' },
      fallbacks: [],
    };
  }
  const host = hostOf(indicator);
  // A wrapper's verdict would pass for that of the link that it hides.
  if (!host || hiddenBy(indicator)) return undefined;

  const isUrl = indicator.type === 'url';
  const about = { subject: host, relation: isUrl ? 'host' : 'exact' } as const;
  return {
    main: { ...about, source: isAddress(host) ? 'ip' : 'domain' },
    fallbacks: (isAddress(host) ? OLDER_FOR_ADDRESS : OLDER_FOR_DOMAIN).map((source) => ({ ...about, source })),
    compromise: { ...about, source: 'compromise', subject: isAddress(indicator) ? indicator : host },
    scan: isUrl ? { source: 'url', subject: withoutCredentials(indicator), relation: 'exact' } : undefined,
  };
}
