// Which IP addresses are internal. It needs no suffix list, so it also runs in a page.
import ipaddr from 'ipaddr.js';
import type { GuardRule } from './findings';

export type Own = { ownDomains: readonly string[]; ownNetworks: readonly string[] };

/** With this, only what is internal for everyone is withheld. */
export const NOTHING_OWN: Own = { ownDomains: [], ownNetworks: [] };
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

export function addressRule(written: string, own: Own): GuardRule | undefined {
  if (!ipaddr.isValid(written)) return 'reserved';
  const address = ipaddr.parse(written);
  for (const each of [address, ...(address instanceof ipaddr.IPv6 ? embeddedIn(address) : [])]) {
    const special = RANGES.find(({ range }) => within(each, range));
    if (special) return special.rule;
    if (own.ownNetworks.some((network) => within(each, ipaddr.parseCIDR(network)))) return 'own-network';
  }
  return undefined;
}
