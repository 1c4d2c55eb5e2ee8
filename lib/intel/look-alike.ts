// Tells whether a host was made to look like one of the user's own domains.
import { remove as withoutConfusables } from 'confusables';
import { distance } from 'fastest-levenshtein';
import { toUnicode } from 'punycode/';
import { parse } from 'tldts';
import { guard } from './guard';
import type { Indicator } from '@/lib/finder';
import { hostOf } from './indicator';

/** A shorter name is one letter away from many honest ones. */
const SHORTEST_FOR_ONE_EDIT = 6;
const SHORTEST_FOR_TWO_EDITS = 11;
const SHORTEST_AS_A_WORD = 5;

/** The Unicode spelling of a punycode name, if it has one. */
export function unicodeName(host: string): string | undefined {
  try {
    return host.includes('xn--') ? toUnicode(host) : undefined;
  } catch {
    return undefined;
  }
}

/** Names that look the same on screen have the same shape. */
const shapeOf = (name: string): string =>
  withoutConfusables(unicodeName(name) ?? name)
    .toLowerCase()
    .replace(/rn|vv|[01i35]/g, (look) => ({ rn: 'm', vv: 'w', 0: 'o', 3: 'e', 5: 's' })[look] ?? 'l');

/** The label that someone registered: `shop` in `www.shop.co.uk` and in `shop.pages.dev`. */
const registeredLabel = (host: string): string => parse(host, { allowPrivateDomains: true }).domainWithoutSuffix ?? '';

function isCloseTo(label: string, own: string): boolean {
  const [a, b] = [label.replaceAll('-', ''), own.replaceAll('-', '')];
  const edits = distance(a, b);
  const hasSwappedLetters = edits === 2 && [...a].toSorted().join() === [...b].toSorted().join();
  if (b.length >= SHORTEST_FOR_TWO_EDITS) return edits <= 2;
  return b.length >= SHORTEST_FOR_ONE_EDIT ? edits <= 1 || hasSwappedLetters : edits === 0;
}

function imitates(host: string, ownDomain: string): boolean {
  const [label, own] = [shapeOf(registeredLabel(host)), shapeOf(registeredLabel(ownDomain))];
  if (!label || !own) return false;
  const words = `-${shapeOf(host).replaceAll('.', '-')}-`;
  return (
    isCloseTo(label, own) ||
    // `shop.com.example.net` and `shop-com.example.net`.
    words.includes(`-${shapeOf(ownDomain).replaceAll('.', '-')}-`) ||
    // `shop-login.com`. A tenant such as `shop.sharepoint.com` is not reported.
    (own.length >= SHORTEST_AS_A_WORD && `-${label}-`.includes(`-${own}-`))
  );
}

/** The own domain that a host looks like, if the host is not itself internal. */
export function imitatedDomain(host: string, ownDomains: readonly string[]): string | undefined {
  // An own domain can be a subdomain, such as `corp.example.com`. Its parent and siblings are no imitation.
  const imitated = ownDomains.find((own) => imitates(host, own) && parse(own).domain !== parse(host).domain);
  return imitated && !guard({ type: 'domain', value: host }, { ownDomains, ownNetworks: [] }) ? imitated : undefined;
}

/** The own domain that a domain, or a URL's host, looks like. */
export function imitatedBy(indicator: Indicator, ownDomains: readonly string[]): string | undefined {
  const host = hostOf(indicator);
  return host?.type === 'domain' ? imitatedDomain(host.value, ownDomains) : undefined;
}
