// An indicator and its findings in one line, for a list's table and for whatever is handed off. It may be read days
// later, so it holds no "3 days ago".
import type { Entry } from '@/lib/features/lists/entry';
import type { Line } from '@/lib/features/lists/line';
import type { Indicator } from '@/lib/finder';
import type { Hit } from '@/lib/platform/settings/feeds';
import { contraryLabels, headline, isListedThreat } from '@/lib/intel/headline';
import { assessmentOf, isNewDomain, type Assessment, type Finding } from '@/lib/intel/findings';
import { hiddenBy } from '@/lib/sources/threatbook/plan';
import { sharedService } from '@/lib/intel/shared-services';
import { isThreat } from '@/lib/intel/verdict';
import { GUARD_WORDS } from './notes';
import { datedWords, linkWords, listingWords } from './listing-words';
import { problemWords } from '@/components/ui/problem-words';
import { dayOf, headlineWords, joined, STATE_WORDS } from '@/components/ui/words';

const MOST_HITS = 3;
const MOST_LABELS = 5;

const currentLabels = ({ labels }: Assessment) =>
  labels.filter(({ kind, expired }) => !expired && kind !== 'neutral' && kind !== 'benign').map(({ text }) => text);

function grounds({ subject }: Finding, assessment: Assessment): string {
  const { verdict, allowListed, isPartial, labels, facts } = assessment;
  const { flaw, engines, registration: { createdAt } = {} } = facts;
  if (flaw)
    return joined([flaw.name, flaw.score && `CVSS ${flaw.score}`, flaw.isExploited && 'exploited in the wild'], ', ');
  const named = currentLabels(assessment).slice(0, MOST_LABELS).join(', ');
  const reasons = [
    allowListed && 'allow-listed by the service',
    named && (contraryLabels(assessment).length ? `yet labelled ${named}` : named),
    engines && `${engines.flagged} of ${engines.total} engines flag it`,
    createdAt && isNewDomain(createdAt) && `registered ${dayOf(createdAt)}`,
    isPartial && 'partial analysis',
    verdict === 'benign' &&
      sharedService(subject.value, labels) &&
      'a shared service, whose name says nothing of its content',
  ];
  return joined(reasons, ', ') || (verdict === 'unknown' ? 'no intelligence' : 'no reason given');
}

function answerWords(finding: Finding, assessment: Assessment, isAlone: boolean): string {
  const { source, relation } = finding;
  if (source === 'compromise') {
    if (!isThreat(assessment.verdict)) return 'contact is no sign of compromise';
    return joined(['contact suggests compromise', currentLabels(assessment).join(', ')], ': ');
  }
  const about = source === 'url' ? 'URL' : relation === 'host' ? 'host' : isAlone ? '' : 'reputation';
  return joined(
    [about && `${about} ${STATE_WORDS[assessment.verdict].toLowerCase()}`, grounds(finding, assessment)],
    ': ',
  );
}

const hitWords = (hit: Hit) =>
  `${joined([listingWords(hit), ...hit.labels.slice(0, MOST_LABELS), ...linkWords(hit)], ', ')} (${datedWords(hit)})`;

function findingWords(finding: Finding, isAlone: boolean): string {
  const { outcome, source } = finding;
  const assessment = assessmentOf(outcome);
  const known = assessment && answerWords(finding, assessment, isAlone);
  switch (outcome.state) {
    case 'withheld':
      return `internal: ${GUARD_WORDS[outcome.rule]}`;
    case 'no-report':
      return 'the service has no report';
    case 'analysing':
      return 'the service is analysing it';
    case 'not-checked':
      // The rest of those words is advice to the user.
      return joined([known, problemWords(outcome.problem, source).replace(/\.(?: [A-Z].*)?$/s, '')], '; ');
    default:
      return known ?? '';
  }
}

export function reasonOf(indicator: Indicator, findings: readonly Finding[], hits: readonly Hit[] = []): string {
  const wrapper = findings.length ? undefined : hiddenBy(indicator);
  const isHostOnly =
    findings.some(({ outcome }) => assessmentOf(outcome)) && findings.every(({ relation }) => relation === 'host');
  const reason = joined(
    [
      wrapper && `destination hidden by ${wrapper}`,
      ...hits.slice(0, MOST_HITS).map(hitWords),
      ...findings.map((finding) => findingWords(finding, findings.length + hits.length === 1)),
      isHostOnly && 'URL not scanned',
    ],
    '; ',
  );
  return reason ? reason.charAt(0).toUpperCase() + reason.slice(1) : 'Not looked up';
}

/** Of several answers, the oldest. */
export function timeOfCheck(findings: readonly Finding[]): number | undefined {
  const times = findings.flatMap(({ outcome }) =>
    outcome.state === 'no-report' ? outcome.checkedAt : (assessmentOf(outcome)?.checkedAt ?? []),
  );
  return times.length ? Math.min(...times) : undefined;
}

export function lineOf(
  { indicator, count, sources, note }: Entry,
  findings: readonly Finding[],
  hits: readonly Hit[] = [],
): Line {
  const lead = headline(findings, hits);
  const assessments = findings.flatMap(({ outcome }) => assessmentOf(outcome) ?? []);
  return {
    indicator,
    headline: lead,
    verdict: headlineWords(lead) + (lead.qualifier ? ` (${lead.qualifier})` : ''),
    reason: reasonOf(indicator, findings, hits),
    labels: [
      ...new Set([
        ...assessments.flatMap(currentLabels),
        ...hits.filter(isListedThreat).flatMap(({ labels }) => labels),
      ]),
    ],
    checkedAt: timeOfCheck(findings),
    isInternal: findings[0]?.outcome.state === 'withheld',
    count,
    sources,
    note,
  };
}
