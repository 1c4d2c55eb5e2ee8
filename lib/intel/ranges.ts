// Ranges of IP addresses. A range is found by a key, like a value: one key is tried for each prefix length in use.
import ipaddr from 'ipaddr.js';
import type { Indicator } from '@/lib/finder';
import { addressRule } from './addresses';

/** `first` is the range's first address as a number. `width` is 32 for IPv4 and 128 for IPv6. */
export type Range = { first: bigint; width: number; prefix: number };
export type RangeSize = Omit<Range, 'first'>;

const CIDR = /^(?:(\d{1,3})\.(\d{1,3})\.(\d{1,3})\.(\d{1,3})|([\da-f]*:[\da-f:.]+))\/(\d{1,3})$/i;

const networkOf = ({ first, width, prefix }: Range) => first >> BigInt(width - prefix);

/** Reads CIDR notation. Bits beyond the prefix are dropped. */
export function readRange(text: string): Range | undefined {
  const [isCidr, a, b, c, d, ipv6, length] = CIDR.exec(text) ?? [];
  if (!isCidr || (ipv6 && !ipaddr.IPv6.isValid(ipv6))) return undefined;
  const bytes = ipv6 ? ipaddr.IPv6.parse(ipv6).toByteArray() : [a, b, c, d].map(Number);
  const [width, prefix] = [bytes.length * 8, Number(length)];
  if (prefix > width || bytes.some((byte) => byte > 255)) return undefined;
  const first = bytes.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n);
  return { first: networkOf({ first, width, prefix }) << BigInt(width - prefix), width, prefix };
}

export const rangeOfAddress = ({ type, value }: Indicator): Range | undefined =>
  type === 'ipv4' || type === 'ipv6' ? readRange(`${value}/${type === 'ipv4' ? 32 : 128}`) : undefined;

export function firstAddressOf(range: Range): string {
  const first = networkOf(range) << BigInt(range.width - range.prefix);
  const bytes = Array.from({ length: range.width / 8 }, (_, at) =>
    Number((first >> BigInt(range.width - 8 * at - 8)) & 255n),
  );
  return range.width === 32 ? bytes.join('.') : ipaddr.fromByteArray(bytes).toString();
}

export const formatRange = (range: Range): string => `${firstAddressOf(range)}/${range.prefix}`;

/** No indicator begins with a slash. Stored lists depend on this form, so it must never change. */
export const rangeKey = (range: Range): string => `/${range.width}/${range.prefix}/${networkOf(range).toString(32)}`;

/** The ranges of the given sizes that hold an address. */
export const rangesAround = ({ first, width }: Range, sizes: readonly RangeSize[]): Range[] =>
  sizes.filter((size) => size.width === width).map(({ prefix }) => ({ first, width, prefix }));

export const distinctSizes = (sizes: readonly RangeSize[]): RangeSize[] => [
  ...new Map(sizes.map(({ width, prefix }) => [width * 1000 + prefix, { width, prefix }])).values(),
];

export const isReserved = (address: string): boolean =>
  addressRule(address, { ownDomains: [], ownNetworks: [] }) !== undefined;
