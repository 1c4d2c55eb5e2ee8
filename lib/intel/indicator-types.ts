// The one table of indicator types. A kind groups the types that users think of as one.
import type { IndicatorType } from '@/lib/finder';

export const KINDS = ['domain', 'ip', 'url', 'hash', 'cve'] as const;
export type Kind = (typeof KINDS)[number];

export const INDICATOR_TYPES: Record<IndicatorType, { name: string; kind: Kind }> = {
  domain: { name: 'Domain', kind: 'domain' },
  ipv4: { name: 'IPv4', kind: 'ip' },
  ipv6: { name: 'IPv6', kind: 'ip' },
  url: { name: 'URL', kind: 'url' },
  md5: { name: 'MD5', kind: 'hash' },
  sha1: { name: 'SHA-1', kind: 'hash' },
  sha256: { name: 'SHA-256', kind: 'hash' },
  cve: { name: 'CVE', kind: 'cve' },
};

export const KIND_NAMES: Record<Kind, string> = {
  domain: 'Domains',
  ip: 'IP addresses',
  url: 'URLs',
  hash: 'Hashes',
  cve: 'CVE ids',
};

export const kindOf = ({ type }: { type: IndicatorType }): Kind => INDICATOR_TYPES[type].kind;
