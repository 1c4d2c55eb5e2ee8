import { isUnder } from '@/lib/intel/indicator';
import type { Level, Settings, SiteRule } from './schema';

type Sites = Pick<Settings, 'sites' | 'defaultLevel'>;

/** The origin that rules name. All local files share one; browser pages and opaque documents have none. */
export function siteOf(url: string | undefined): string | undefined {
  if (!url || !URL.canParse(url)) return undefined;
  const { protocol, origin } = new URL(url);
  if (protocol === 'file:') return 'file://';
  return /^https?:/.test(origin) ? origin : undefined;
}

function covers(rule: SiteRule, origin: string): boolean {
  if (!rule.subdomains || !URL.canParse(rule.origin)) return false;
  const [ruled, asked] = [new URL(rule.origin), new URL(origin)];
  return ruled.protocol === asked.protocol && ruled.port === asked.port && isUnder(asked.hostname, ruled.hostname);
}

/** The origin's own rule, or else that of its nearest parent domain that covers subdomains. */
export function ruleFor(sites: readonly SiteRule[], origin: string | undefined): SiteRule | undefined {
  if (!origin) return undefined;
  const parents = sites.filter((rule) => covers(rule, origin)).toSorted((a, b) => b.origin.length - a.origin.length);
  return sites.find((rule) => rule.origin === origin) ?? parents[0];
}

export const siteLevel = ({ sites, defaultLevel }: Sites, origin: string | undefined): Level =>
  ruleFor(sites, origin)?.level ?? defaultLevel;

export type Frame = { tabSite?: string; site?: string; sandboxed: boolean };

/**
 * Off wins, whether it is the tab's or the frame's own rule. Console needs both, and is never given to a sandboxed
 * document, which is how a site serves content that it does not trust.
 */
export function frameLevel(settings: Sites, { tabSite, site, sandboxed }: Frame): Level {
  const tab = siteLevel(settings, tabSite);
  const own = ruleFor(settings.sites, site)?.level;
  if (tab === 'off' || own === 'off') return 'off';
  return tab === 'console' && own === 'console' && !sandboxed ? 'console' : 'mark';
}

export const withRule = (sites: readonly SiteRule[], rule: SiteRule): SiteRule[] =>
  [...sites.filter(({ origin }) => origin !== rule.origin), rule].toSorted((a, b) => a.origin.localeCompare(b.origin));
