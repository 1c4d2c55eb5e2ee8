import { wrapperOf, type Indicator } from '@/lib/finder';
import { kindOf } from './indicator-types';

export const isAddress = (indicator: Indicator): boolean => kindOf(indicator) === 'ip';
export const isHash = (indicator: Indicator): boolean => kindOf(indicator) === 'hash';

/** The indicator alone, without the offsets of a find. */
export const bare = ({ type, value, port }: Indicator): Indicator =>
  port === undefined ? { type, value } : { type, value, port };

/** The domain or address that an indicator names, without its port. A hash and a CVE id name none. */
export function hostOf(indicator: Indicator): Indicator | undefined {
  const { type, value } = indicator;
  if (type === 'domain' || isAddress(indicator)) return { type, value };
  if (type !== 'url' || !URL.canParse(value)) return undefined;
  const host = new URL(value).hostname.replace(/\.+$/, '');
  if (host.startsWith('[')) return { type: 'ipv6', value: host.slice(1, -1) };
  return { type: /^[\d.]+$/.test(host) ? 'ipv4' : 'domain', value: host };
}

/** A URL's user name and password are neither sent nor stored. */
export function withoutCredentials(indicator: Indicator): Indicator {
  if (indicator.type !== 'url' || !indicator.value.includes('@') || !URL.canParse(indicator.value)) return indicator;
  const url = new URL(indicator.value);
  url.username = '';
  url.password = '';
  return { type: 'url', value: url.href };
}

/** The link wrapper that hides this URL's destination. No source is asked about such a URL: it would judge the wrapper. */
export const hiddenBy = ({ type, value }: Indicator): string | undefined =>
  type === 'url' ? wrapperOf(value) : undefined;

/** The wrapper that a URL was taken out of, if it was. */
export const viaOf = (written: string, { type, value }: Indicator): string | undefined =>
  type === 'url' && !wrapperOf(value) ? wrapperOf(written) : undefined;

/** The host, for telling whether two values are on the same site. */
export const siteName = (indicator: Indicator): string | undefined => hostOf(indicator)?.value.replace(/^www\./, '');

export const isUnder = (host: string, domain: string): boolean => host === domain || host.endsWith(`.${domain}`);

export const keyOf = ({ value, port }: Indicator): string => (port === undefined ? value : `${value} ${port}`);

/** What the user typed into a search, perhaps a part of a defanged value, as it would stand in a lower-case one. */
export const searchable = (typed: string): string =>
  typed
    .trim()
    .toLowerCase()
    .replace(/\[([.:])\]/g, '$1')
    .replace(/^hxxp/, 'http');

export const distinct = (indicators: readonly Indicator[]): Indicator[] => [
  ...new Map(indicators.map((indicator) => [keyOf(indicator), bare(indicator)])).values(),
];

/** A short digest (two FNV-1a lanes), so that a frame can test a value against a list that it is never given. */
export function fingerprint(value: string): string {
  let low = 0x811c9dc5;
  let high = value.length;
  for (let at = 0; at < value.length; at++) {
    low = Math.imul(low ^ value.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 11), 0x01000193);
  }
  return `${low >>> 0}.${high >>> 0}`;
}
