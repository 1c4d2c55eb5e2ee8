// A line for each source: what it says, how sure it is, and when it said so.
import { Fragment } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { ago, joined, STATE_WORDS } from '@/components/ui/words';
import { assessmentOf, problemOf, type Assessment, type Finding } from '@/lib/intel/findings';
import { isThreat, severityRank } from '@/lib/intel/verdict';
import { remoteFindings } from './findings';
import { listingsIn, listingWords, type Listed } from './listing-words';

const MOST_LISTINGS = 2;

/** Draws again every minute, so that an age stays true. */
function useMinute(): void {
  const [, setNow] = useState(0);
  useLayoutEffect(() => {
    const timer = setInterval(() => document.hidden || setNow(Date.now()), 60_000);
    return () => clearInterval(timer);
  }, []);
}

function Verdict({ assessment: { verdict, direction }, words }: { assessment: Assessment; words: string }) {
  const isInboundOnly = isThreat(direction?.inbound) && !isThreat(direction.outbound);
  return isThreat(verdict) ? <strong class={isInboundOnly ? undefined : verdict}>{words}</strong> : words;
}

function verdictWords({ topic, relation }: Finding, { verdict, hasNoReport, facts }: Assessment): string {
  if (hasNoReport) return 'No report';
  if (facts.vulnerability) return 'Has a report';
  if (topic === 'compromise' && !isThreat(verdict)) return 'No sign of compromise';
  return relation === 'host' ? `Host ${verdict}` : STATE_WORDS[verdict];
}

/** Which of a source's questions a line answers. */
function topicWords({ topic }: Finding, { verdict, facts }: Assessment): string | false {
  if (topic === 'compromise') return isThreat(verdict) && 'compromise check';
  if (topic === 'sandbox-run') return `run in ${facts.sandbox?.name ?? 'a sandbox'}`;
  return topic === 'url-scan' && 'URL scan';
}

function Answered({
  finding,
  assessment,
  isCleared,
}: {
  finding: Finding;
  assessment: Assessment;
  isCleared: boolean;
}) {
  const confidence = isThreat(assessment.verdict) && assessment.reasons.find(({ expired }) => !expired)?.confidence;
  const age = joined([finding.outcome.state !== 'assessed' && 'last known', ago(assessment.checkedAt)], ', ');
  return (
    <div>
      <Verdict assessment={assessment} words={verdictWords(finding, assessment)} />
      {` · ${joined([topicWords(finding, assessment), ...(isCleared && isThreat(assessment.verdict) ? ['before it was cleared'] : [confidence && `confidence ${confidence}`, age])])}`}
    </div>
  );
}

function Listing({ listed }: { listed: Listed }) {
  const { assessment, listing, outcome } = listed;
  const age =
    outcome.state === 'assessed'
      ? listing.isStale
        ? 'the feed is stale'
        : listing.date
          ? ago(listing.date)
          : listing.copiedAt && `updated ${ago(listing.copiedAt)}`
      : 'no longer in the feed';
  return (
    <>
      <dt title={listing.origin}>{listing.origin}</dt>
      <dd>
        <Verdict assessment={assessment} words={listingWords(listed)} />
        {age ? ` · ${age}` : ''}
      </dd>
    </>
  );
}

type Props = { findings: readonly Finding[]; isBusy: boolean; isCleared: boolean; onAddKey: () => void };

function Remote({ findings, isBusy, isCleared, onAddKey }: Props) {
  const lines = findings.flatMap((finding, at) => {
    const assessment = assessmentOf(finding);
    return assessment ? <Answered key={at} finding={finding} assessment={assessment} isCleared={isCleared} /> : [];
  });
  const isAnalysing = findings.some(({ outcome }) => outcome.state === 'analysing');
  const state = isBusy ? 'Checking…' : isAnalysing ? 'Analysing' : !lines.length && 'Not checked';
  return (
    <dd>
      {lines}
      {findings.some((finding) => problemOf(finding)?.kind === 'no-key') ? (
        <button type="button" class="link" onClick={onAddKey}>
          Add a key
        </button>
      ) : (
        state && <span class="muted">{state}</span>
      )}
    </dd>
  );
}

/** Rows of a definition list. */
export function SourceLines({ findings, ...props }: Props) {
  useMinute();
  const asked = remoteFindings(findings).filter(({ outcome }) => outcome.state !== 'withheld');
  const listings = listingsIn(findings).toSorted(
    (a, b) => severityRank(a.assessment.verdict) - severityRank(b.assessment.verdict),
  );
  return (
    <>
      {[...Map.groupBy(asked, ({ sourceName }) => sourceName)].map(([name, own]) => (
        <Fragment key={name}>
          <dt title={name}>{name}</dt>
          <Remote findings={own} {...props} />
        </Fragment>
      ))}
      {listings.slice(0, MOST_LISTINGS).map((listed, at) => (
        <Listing key={at} listed={listed} />
      ))}
      {listings.length > MOST_LISTINGS && (
        <>
          <dt>Feeds</dt>
          <dd class="muted">{listings.length - MOST_LISTINGS} more</dd>
        </>
      )}
    </>
  );
}
