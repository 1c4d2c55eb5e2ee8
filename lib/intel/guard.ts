// Holds the suffix list and the address ranges, so it must stay out of the content script.
import ipaddr from 'ipaddr.js';
import { parse } from 'tldts';
import type { Indicator } from '@/lib/finder';
import { hostOf, isHash, isUnder } from './indicator';
import type { GuardRule } from './findings';
import { proxiedHosts, type ProxiedHost } from './proxies';

export type Own = { ownDomains: readonly string[]; ownNetworks: readonly string[] };
type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** The documentation ranges are not here: they name nobody's network. */
const RANGES = (
  [
    ['private', '10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fec0::/10'],
    ['loopback', '127.0.0.0/8 ::1/128'],
    ['link-local', '169.254.0.0/16 fe80::/10'],
    ['carrier-nat', '100.64.0.0/10'],
    ['unique-local', 'fc00::/7'],
    ['multicast', '224.0.0.0/4 ff00::/8'],
    ['reserved', '0.0.0.0/8 192.0.0.0/24 198.18.0.0/15 240.0.0.0/4 ::/128 100::/64 64:ff9b:1::/48 2001:2::/48'],
  ] as const
).flatMap(([rule, networks]) => networks.split(' ').map((network) => ({ rule, range: ipaddr.parseCIDR(network) })));

/** Public names that resolve to whatever address is written in them. */
const WILDCARD_DNS = ['nip.io', 'sslip.io', 'xip.io', 'traefik.me', 'plex.direct'];

const within = (address: Address, range: [Address, number]) =>
  address.kind() === range[0].kind() && address.match(range);

/** The IPv4 address inside a mapped, compatible, NAT64, 6to4, Teredo or ISATAP one. */
function embeddedIn(address: ipaddr.IPv6): ipaddr.IPv4[] {
  const bytes = address.toByteArray();
  const [tail, range] = [bytes.slice(12), address.range()];
  const isCompatible = bytes.slice(0, 12).every((byte) => byte === 0);
  const isIsatap = address.parts[5] === 0x5efe && ((address.parts[4] ?? 0) & 0xfcff) === 0;
  return [
    ...(isCompatible || isIsatap || ['ipv4Mapped', 'rfc6145', 'rfc6052'].includes(range) ? [tail] : []),
    ...(range === '6to4' ? [bytes.slice(2, 6)] : []),
    ...(range === 'teredo' ? [tail.map((byte) => byte ^ 0xff)] : []),
  ].map((octets) => new ipaddr.IPv4(octets));
}

function addressRule(written: string, own: Own): GuardRule | undefined {
  if (!ipaddr.isValid(written)) return 'reserved';
  const address = ipaddr.parse(written);
  for (const each of [address, ...(address instanceof ipaddr.IPv6 ? embeddedIn(address) : [])]) {
    const special = RANGES.find(({ range }) => within(each, range));
    if (special) return special.rule;
    if (own.ownNetworks.some((network) => within(each, ipaddr.parseCIDR(network)))) return 'own-network';
  }
  return undefined;
}

/** The address that a name spells: a reverse-DNS name, or one under a wildcard DNS service. */
function addressSpeltBy(host: string): string | undefined {
  const labels = host.split('.').slice(0, -2).toReversed();
  if (host.endsWith('.in-addr.arpa')) return [...labels, '0', '0', '0'].slice(0, 4).join('.');
  if (host.endsWith('.ip6.arpa')) return labels.join('').padEnd(32, '0').match(/.{4}/g)?.join(':');
  if (!WILDCARD_DNS.some((domain) => isUnder(host, domain))) return undefined;
  const [nearest = ''] = labels;
  const quad = /(?:^|[.-])((?:\d{1,3}[.-]){3}\d{1,3})\./.exec(host)?.[1]?.replaceAll('-', '.');
  const hex = /(?:^|-)([\da-f]{8})$/.exec(nearest)?.[1];
  return [quad, hex && `0x${hex}`, nearest.replaceAll('-', ':')].find((each) => each && ipaddr.isValid(each));
}

export const hasPublicSuffix = (host: string): boolean =>
  parse(host, { extractHostname: false, validateHostname: false }).isIcann === true;

/** A host inside a proxy's name is judged as it would be alone. */
function proxiedRule({ host, hasLostDashes }: ProxiedHost, own: Own): GuardRule | undefined {
  if (ipaddr.IPv4.isValidFourPartDecimal(host)) return addressRule(host, own);
  const ownDomains = hasLostDashes ? own.ownDomains.map((domain) => domain.replaceAll('-', '.')) : own.ownDomains;
  const rule = nameRule(host, { ...own, ownDomains });
  // A single label, such as `login`, is one of the proxy's own hosts.
  return rule === 'internal-name' && !host.includes('.') ? undefined : rule;
}

function nameRule(host: string, own: Own): GuardRule | undefined {
  if (own.ownDomains.some((domain) => isUnder(host, domain))) return 'own-domain';
  // Like `example.com`, the suffix `.example` is set aside for documentation, and names nobody's network.
  const isPublic = hasPublicSuffix(host) || host.endsWith('.example');
  if (!isPublic || !host.includes('.') || isUnder(host, 'home.arpa')) return 'internal-name';
  const spelt = addressSpeltBy(host);
  if (spelt) return addressRule(spelt, own);
  return proxiedHosts(host)
    .map((each) => proxiedRule(each, own))
    .find(Boolean);
}

/** The rule that keeps a canonical indicator on this machine, if any. What cannot be parsed stays too. */
export function guard(indicator: Indicator, own: Own): GuardRule | undefined {
  if (isHash(indicator) || indicator.type === 'cve') return undefined;
  const host = hostOf(indicator);
  if (!host) return 'internal-name';
  return host.type === 'domain' ? nameRule(host.value, own) : addressRule(host.value, own);
}
