import type { Hit } from '@/lib/platform/settings/feeds';
import {
  assessmentOf,
  type Assessment,
  type Facts,
  type Finding,
  type Headline,
  type Label,
  type Outcome,
} from './findings';
import { isThreat, severityRank } from './verdict';

/** Current threat labels on a value that the service calls benign or allow-lists. */
export const contraryLabels = ({ verdict, allowListed, labels }: Assessment): Label[] =>
  verdict === 'benign' || allowListed ? labels.filter((label) => isThreat(label.kind) && !label.expired) : [];

type Threat = Pick<Hit, 'verdict' | 'relation' | 'inbound' | 'outbound'> & { from: 'service' | 'earlier' | 'feed' };

export const isListedThreat = ({ verdict, isExpired }: Hit): boolean => isThreat(verdict) && !isExpired;

function threatsIn(findings: readonly Finding[], hits: readonly Hit[]): Threat[] {
  const answered = findings.flatMap(({ relation, outcome }): Threat[] => {
    const { verdict, direction } = assessmentOf(outcome) ?? {};
    return isThreat(verdict)
      ? [{ verdict, relation, ...direction, from: outcome.state === 'assessed' ? 'service' : 'earlier' }]
      : [];
  });
  const listed = hits.filter(isListedThreat).map((hit): Threat => ({ ...hit, from: 'feed' }));
  return [...answered, ...listed].toSorted((a, b) => severityRank(a.verdict) - severityRank(b.verdict));
}

function threatHeadline(threats: Threat[]): Headline | undefined {
  const verdict = threats[0]?.verdict;
  if (!verdict) return undefined;
  const worst = threats.filter((threat) => threat.verdict === verdict);
  const result: Headline = { state: verdict, tone: verdict };
  if (worst.every(({ relation }) => relation === 'parent')) result.ofParent = true;
  else if (worst.every(({ relation }) => relation !== 'exact')) result.ofHost = true;
  if (threats.every(({ inbound, outbound }) => isThreat(inbound) && !isThreat(outbound)))
    result.qualifier = 'inbound only';
  else if (worst.every(({ from }) => from === 'earlier')) result.qualifier = 'last known';
  else if (worst.every(({ from }) => from !== 'service')) result.qualifier = 'in a feed';
  return result;
}

function doubtAbout(assessment: Assessment, outcome: Outcome, findings: readonly Finding[]): Headline['qualifier'] {
  if (outcome.state !== 'assessed') return 'last known';
  if (contraryLabels(assessment).length) return 'disputed';
  const exact = findings.filter(({ relation }) => relation === 'exact');
  return !assessment.isPartial && exact.every((finding) => finding.outcome.state === 'assessed')
    ? undefined
    : 'partly checked';
}

/** Never red, which would count as a malicious indicator, and never green. */
function flawHeadline({ grade, isExploited }: NonNullable<Facts['flaw']>): Headline {
  const isGrave = isExploited || grade === 'critical' || grade === 'high';
  return {
    state: 'rated',
    tone: isGrave ? 'suspicious' : 'unknown',
    grade,
    ...(isExploited && { qualifier: 'exploited' }),
  };
}

/** The one place that ranks findings. The worst leads, and only an exact finding can make the headline Benign. A feed never can. */
export function headline(findings: readonly Finding[], hits: readonly Hit[] = []): Headline {
  const threat = threatHeadline(threatsIn(findings, hits));
  if (threat) return threat;

  const [lead] = findings;
  if (!lead) return { state: 'not-checked' };
  const { outcome } = lead;
  if (outcome.state === 'withheld') return { state: 'not-sent' };
  if (outcome.state === 'analysing') return { state: 'analysing' };
  if (outcome.state === 'no-report') return { state: 'unknown', tone: 'unknown' };

  const assessment = assessmentOf(outcome);
  if (!assessment) return { state: 'not-checked' };
  if (assessment.facts.flaw) return flawHeadline(assessment.facts.flaw);
  if (assessment.verdict !== 'benign' || lead.relation !== 'exact') {
    return { state: 'unknown', tone: 'unknown', ...(outcome.state !== 'assessed' && { qualifier: 'last known' }) };
  }
  const qualifier = doubtAbout(assessment, outcome, findings);
  return qualifier ? { state: 'benign', tone: 'unknown', qualifier } : { state: 'benign', tone: 'benign' };
}

export const LIST_ORDER: readonly Headline['state'][] = [
  'malicious',
  'suspicious',
  'rated',
  'analysing',
  'unknown',
  'not-checked',
  'benign',
  'not-sent',
];

/** Orders a list for triage: threats, then what is still open, then what needs no look. */
export const triageRank = ({ state }: Headline): number => LIST_ORDER.indexOf(state);

export const worstFirst = (a: Headline, b: Headline): number => triageRank(a) - triageRank(b);
