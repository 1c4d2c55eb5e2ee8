// What one source or one list says of a value: the verdict, how sure it is, and its age.
import { ago, joined, STATE_WORDS } from '@/components/ui/words';
import type { Assessment, Finding } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';
import { listingWords, type Listed } from './listing-words';

const NEW_MS = 10 * 60_000;

function Verdict({ assessment: { verdict, direction }, words }: { assessment: Assessment; words: string }) {
  const isInboundOnly = isThreat(direction?.inbound) && !isThreat(direction.outbound);
  return isThreat(verdict) ? <strong class={isInboundOnly ? undefined : verdict}>{words}</strong> : words;
}

function verdictWords({ topic, relation }: Finding, { verdict, hasNoReport, facts }: Assessment): string {
  if (hasNoReport) return relation === 'host' ? 'No report on its host' : 'No report';
  if (facts.vulnerability) return 'Has a report';
  if (topic === 'compromise' && !isThreat(verdict)) return 'No sign of compromise';
  return relation === 'host' ? `Host ${verdict}` : STATE_WORDS[verdict];
}

/** Which of a source's questions a line answers. */
function topicWords({ topic, further }: Finding, { verdict, facts }: Assessment): string | false {
  if (topic === 'compromise') return isThreat(verdict) && 'compromise check';
  if (topic === 'sandbox-run') return `run in ${facts.sandbox?.name ?? 'a sandbox'}`;
  return topic === 'url-scan' && !further && 'URL scan';
}

export function Answered({
  finding,
  assessment,
  isCleared,
}: {
  finding: Finding;
  assessment: Assessment;
  isCleared: boolean;
}) {
  const confidence = isThreat(assessment.verdict) && assessment.reasons.find(({ expired }) => !expired)?.confidence;
  const isCurrent = finding.outcome.state === 'assessed';
  // A second opinion's line has little room, so it gives its age only once it has one.
  const isNew = finding.further && isCurrent && Date.now() - assessment.checkedAt < NEW_MS;
  const age = joined([!isCurrent && 'last known', !isNew && ago(assessment.checkedAt)], ', ');
  const ending =
    isCleared && isThreat(assessment.verdict)
      ? ['before it was cleared']
      : [confidence && `confidence ${confidence}`, age];
  const rest = joined([topicWords(finding, assessment), assessment.facts.tlp, assessment.facts.detail, ...ending]);
  return (
    <div>
      <Verdict assessment={assessment} words={verdictWords(finding, assessment)} />
      {rest && ` · ${rest}`}
    </div>
  );
}

export function Listing({ listed }: { listed: Listed }) {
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
