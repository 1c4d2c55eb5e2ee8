// Pointing at a link is how people browse. Outside Console sites it must not tell the service where the link goes.
// This is decided when a card opens, so it costs the marking nothing and sees the link as it is at that moment.
import type { Indicator } from '@/lib/finder';
import { isUnder, siteName } from '@/lib/intel/indicator';
import { isOpaqueWrapper, targetOf } from './marks/links';
import type { Mark } from './marks/mark';
import { ancestorsOf } from './text/flat-tree';

/** The host of each URL in an address. A site that counts its outgoing clicks carries the real target as a second URL. */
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

/** Whether looking a value up would tell where a link goes. A parent domain or a subdomain of its host would too. */
export function disclosesTarget(value: Indicator, href: string): boolean {
  const site = siteName(value);
  if (!site) return false;
  const target = targetOf(href);
  // Where the destination cannot be read, any host in the link's text may be it.
  if (target && isOpaqueWrapper(target)) return true;
  const hosts = [target && siteName(target.indicator), ...hostsIn(href)];
  return hosts.some((host) => host && (isUnder(host, site) || isUnder(site, host)));
}

/** Also reads a link in SVG, and a custom element that keeps its `a` in a closed shadow root. */
function hrefOf(element: Element): string | undefined {
  const href = element.getAttribute('href') ?? element.getAttribute('xlink:href');
  return href !== null && URL.canParse(href, element.baseURI) ? new URL(href, element.baseURI).href : undefined;
}

/** `pointedAt` is the element that takes the pointer. It may be a link that is stretched over the mark's row. */
export function isLinkTarget({ subject: { indicator, linkText }, ranges }: Mark, pointedAt?: Element): boolean {
  if (!indicator) return false;
  if (linkText) return true;
  const ancestors = ranges.flatMap(({ startContainer: node }) => (node instanceof Text ? [...ancestorsOf(node)] : []));
  if (pointedAt) ancestors.push(pointedAt, ...ancestorsOf(pointedAt));
  return ancestors.map(hrefOf).some((href) => href !== undefined && disclosesTarget(indicator, href));
}
