import type { Indicator, IndicatorType } from '@/lib/finder';

type Observable = Exclude<IndicatorType, 'cve'>;

const PATHS: Record<Observable, [object: string, property: string]> = {
  domain: ['domain-name', 'value'],
  ipv4: ['ipv4-addr', 'value'],
  ipv6: ['ipv6-addr', 'value'],
  url: ['url', 'value'],
  md5: ['file', 'hashes.MD5'],
  sha1: ['file', "hashes.'SHA-1'"],
  sha256: ['file', "hashes.'SHA-256'"],
};

const literal = (value: string): string => `'${value.replace(/['\\]/g, '\\$&')}'`;

/**
 * In STIX, only network traffic has a port. `end` says whether the indicator is the traffic's source or destination.
 */
export function patternOf({ type, value, port }: Indicator & { type: Observable }, end: 'src' | 'dst'): string {
  const [object, property] = PATHS[type];
  if (port === undefined) return `[${object}:${property} = ${literal(value)}]`;
  const traffic = `network-traffic:${end}`;
  return `[${traffic}_ref.type = '${object}' AND ${traffic}_ref.value = ${literal(value)} AND ${traffic}_port = ${port}]`;
}
