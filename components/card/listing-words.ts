import { formatIndicator } from '@/lib/finder';
import type { Feed, Hit } from '@/lib/platform/settings/feeds';
import { isThreat } from '@/lib/intel/verdict';
import { dayOf, joined, STATE_WORDS } from '@/components/ui/words';

export const FEED_NAMES: Record<Feed, string> = {
  ioc: 'IOC feed',
  'ip-reputation': 'IP reputation feed',
  hash: 'Hash feed',
  url: 'URL feed',
  actor: 'Actor feed',
  reports: 'Reports feed',
  import: 'Imported packages',
};

const originOf = ({ feed, origin, formerHost }: Hit): string =>
  origin ? `Imported from ${origin}` : joined([FEED_NAMES[feed], formerHost], ' from ');

/** What is listed and as what: `Parent domain example.com: Malicious, outbound`. */
export function listingWords({ subject, relation, verdict, inbound, outbound, isExpired }: Hit): string {
  const about = {
    exact: subject.port === undefined ? '' : `Port ${subject.port}`,
    host: `Host ${formatIndicator(subject)}`,
    parent: `Parent domain ${formatIndicator(subject)}`,
  }[relation];
  const direction = joined([isThreat(inbound) && 'inbound', isThreat(outbound) && 'outbound'], ' and ');
  const said = joined(
    [verdict === 'unknown' ? 'Listed with no verdict' : STATE_WORDS[verdict], direction, isExpired && 'expired'],
    ', ',
  );
  return joined([about, said], ': ');
}

export const linkWords = ({ actors = [], malware = [], reports = [] }: Hit): string[] =>
  [
    actors.length > 0 && `Actor: ${actors.join(', ')}`,
    malware.length > 0 && `Malware: ${malware.join(', ')}`,
    reports.length > 0 && `Report: ${reports.join('; ')}`,
  ].filter((each) => each !== false);

export const datedWords = (hit: Hit): string =>
  joined(
    [
      originOf(hit),
      hit.date !== undefined && dayOf(hit.date),
      hit.confidence !== undefined && `confidence ${hit.confidence}`,
      hit.isStale && 'the feed is stale',
    ],
    ', ',
  );
