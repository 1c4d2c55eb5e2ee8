// People point at links while they browse. Outside Console sites, that must not tell the service where a link goes. The
// check runs when a card opens, so it does not slow down marking and it sees the link's current address.
import type { Indicator } from '@/lib/finder';
import { isUnder, siteName } from '@/lib/intel/indicator';
import { isOpaqueWrapper, targetOf } from './marks/links';
import type { Mark } from './marks/mark';
import { ancestorsOf } from './text/flat-tree';

/**
 * Matches the host of each URL in an address. A site that tracks outgoing clicks puts the real target in a second URL.
 */
const URL_HOSTS = /\/\/(?:[^/?#@]*@)?([^/?#&:]+)/g;
/** Each recipient's domain in `mailto:`, `sip:` and the like. */
const MAIL_HOSTS = /@([^/?#&:,;>\s]+)/g;

const unescaped = (href: string) =>
  href.replace(/%(?:25)*([2-7][\da-f])/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

function hostsIn(href: string): string[] {
  const text = unescaped(href).toLowerCase();
  const matches = [...text.matchAll(URL_HOSTS), ...(/^https?:/.test(text) ? [] : text.matchAll(MAIL_HOSTS))];
  return matches.flatMap(([, host]) => siteName({ type: 'url', value: `http://${host}` }) ?? []);
}

/**
 * Whether a lookup of the value would reveal where the link goes. This includes a parent domain or a subdomain of the
 * link's host.
 */
export function disclosesTarget(value: Indicator, href: string): boolean {
  const site = siteName(value);
  if (!site) return false;
  const target = targetOf(href);
  // If the destination cannot be decoded, any host in the link's text could be the destination.
  if (target && isOpaqueWrapper(target)) return true;
  const hosts = [target && siteName(target.indicator), ...hostsIn(href)];
  return hosts.some((host) => host && (isUnder(host, site) || isUnder(site, host)));
}

/** Also handles SVG links, and custom elements that have an `href` but keep their `a` in a closed shadow root. */
function hrefOf(element: Element): string | undefined {
  const href = element.getAttribute('href') ?? element.getAttribute('xlink:href');
  return href !== null && URL.canParse(href, element.baseURI) ? new URL(href, element.baseURI).href : undefined;
}

/**
 * Whether the mark's value reveals the target of a link around it. `pointedAt` is the element that receives pointer
 * events. It may be a link that is stretched over the mark's row.
 */
export function isLinkTarget({ subject: { indicator, linkText }, ranges }: Mark, pointedAt?: Element): boolean {
  if (!indicator) return false;
  if (linkText) return true;
  const ancestors = ranges.flatMap(({ startContainer: node }) => (node instanceof Text ? [...ancestorsOf(node)] : []));
  if (pointedAt) ancestors.push(pointedAt, ...ancestorsOf(pointedAt));
  return ancestors.map(hrefOf).some((href) => href !== undefined && disclosesTarget(indicator, href));
}
