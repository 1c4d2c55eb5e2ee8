// The words for an entry in a feed.
import { dayOf, joined, STATE_WORDS } from '@/components/ui/words';
import { formatIndicator } from '@/lib/finder';
import { assessmentOf, type Assessment, type Finding, type Listing } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';

export type Listed = Finding & { assessment: Assessment; listing: Listing };

export const listingsIn = (findings: readonly Finding[]): Listed[] =>
  findings.flatMap((finding) => {
    const assessment = assessmentOf(finding);
    return assessment?.facts.listing ? { ...finding, assessment, listing: assessment.facts.listing } : [];
  });

/** What is listed and as what: `Parent domain example.com: Malicious, outbound`. */
export function listingWords({
  subject,
  relation,
  assessment: { verdict, direction },
  listing: { expiredAs },
}: Listed): string {
  const about = {
    exact: subject.port === undefined ? '' : `Port ${subject.port}`,
    host: `Host ${formatIndicator(subject)}`,
    parent: `Parent domain ${formatIndicator(subject)}`,
  }[relation];
  const sides = joined(
    [isThreat(direction?.inbound) && 'inbound', isThreat(direction?.outbound) && 'outbound'],
    ' and ',
  );
  const stated = expiredAs ?? verdict;
  const said = joined(
    [stated === 'unknown' ? 'Listed with no verdict' : STATE_WORDS[stated], sides, expiredAs && 'expired'],
    ', ',
  );
  return joined([about, said], ': ');
}

export const linkWords = ({ listing: { actors = [], malware = [], reports = [] } }: Listed): string[] =>
  [
    actors.length > 0 && `Actor: ${actors.join(', ')}`,
    malware.length > 0 && `Malware: ${malware.join(', ')}`,
    reports.length > 0 && `Report: ${reports.join('; ')}`,
  ].filter((each) => each !== false);

export const datedWords = ({ outcome, listing: { origin, date, confidence, isStale } }: Listed): string =>
  joined(
    [
      origin,
      date !== undefined && dayOf(date),
      confidence !== undefined && `confidence ${confidence}`,
      outcome.state === 'assessed' ? isStale && 'the feed is stale' : 'no longer in the feed',
    ],
    ', ',
  );
