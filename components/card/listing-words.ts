// The words for an entry in a feed.
import { dayOf, joined, STATE_WORDS } from '@/components/ui/words';
import { formatIndicator } from '@/lib/finder';
import { assessmentOf, type Assessment, type Finding, type Listing } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';

export type Listed = Finding & { assessment: Assessment; listing: Listing };

/** A note of the team is shown apart from these. */
export const listingsIn = (findings: readonly Finding[]): Listed[] =>
  findings.flatMap((finding) => {
    const assessment = assessmentOf(finding);
    const { listing, note } = assessment?.facts ?? {};
    return assessment && listing && !note ? { ...finding, assessment, listing } : [];
  });

/** What an entry or a note is about, if that is not simply the value. */
export function scopeWords({ subject, relation }: Finding, range?: string): string {
  if (range) return `Range ${range}`;
  if (relation === 'host') return `Host ${formatIndicator(subject)}`;
  if (relation === 'parent') return `Parent domain ${formatIndicator(subject)}`;
  return subject.port === undefined ? '' : `Port ${subject.port}`;
}

/** What is listed and as what: `Parent domain example.com: Malicious, outbound`. */
export function listingWords(listed: Listed): string {
  const { verdict, direction, facts } = listed.assessment;
  const { expiredAs, range, isContext } = listed.listing;
  const sides = joined(
    [isThreat(direction?.inbound) && 'inbound', isThreat(direction?.outbound) && 'outbound'],
    ' and ',
  );
  const stated = expiredAs ?? verdict;
  const unrated = facts.vulnerability ? 'Exploited' : isContext ? 'Listed' : 'Listed with no verdict';
  const said = joined([stated === 'unknown' ? unrated : STATE_WORDS[stated], sides, expiredAs && 'expired'], ', ');
  return joined([scopeWords(listed, range), said], ': ');
}

export const linkWords = ({ listing: { title, actors = [], malware = [], reports = [] } }: Listed): string[] =>
  [
    title,
    actors.length > 0 && `Actor: ${actors.join(', ')}`,
    malware.length > 0 && `Malware: ${malware.join(', ')}`,
    reports.length > 0 && `Report: ${reports.join('; ')}`,
  ].flatMap((each) => each || []);

export const datedWords = ({
  outcome,
  listing: { origin, copiedAt, date = copiedAt, confidence, isStale },
}: Listed): string =>
  joined(
    [
      origin,
      date !== undefined && dayOf(date),
      confidence !== undefined && `confidence ${confidence}`,
      outcome.state === 'assessed' ? isStale && 'the feed is stale' : 'no longer in the feed',
    ],
    ', ',
  );
