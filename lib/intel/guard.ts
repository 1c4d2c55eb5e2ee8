// Holds the suffix list, so it must stay out of the content script.
import ipaddr from 'ipaddr.js';
import { parse } from 'tldts';
import type { Indicator } from '@/lib/finder';
import { addressRule, type Own } from './addresses';
import { hostOf, isHash, isUnder } from './indicator';
import type { GuardRule } from './findings';
import { proxiedHosts, type ProxiedHost } from './proxies';

/** Public names that resolve to whatever address is written in them. */
const WILDCARD_DNS = ['nip.io', 'sslip.io', 'xip.io', 'traefik.me', 'plex.direct'];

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
