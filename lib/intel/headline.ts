// The one rule that turns findings into a verdict. Every surface uses it.
//
// - The result does not depend on the order of the findings.
// - The worst threat leads, also when it is only the last known.
// - Only the team's “cleared” can lead over a threat. `clearing.ts` says when.
// - Context gives no verdict. With no key to ask anyone, it makes a value Unknown instead of Not checked.
// - Green needs a current, exact Benign from a source that can say so, and no threat from any source.
// - `ports` never counts. A sandbox run and a listing can only make a verdict worse.
// - An imported answer leads only if it is worse than all others, or if there is no other. It then says so, and is never
//   green.
import {
  assessmentOf,
  isCurrent,
  problemOf,
  type Assessment,
  type Finding,
  type Headline,
  type Label,
} from './findings';
import { isCleared } from './clearing';
import { isImported } from './imported';
import { isThreat, severityRank } from './verdict';

type Answered = Finding & { assessment: Assessment; isCurrent: boolean };

/** Current threat labels on a value that its source calls benign or allow-lists. */
export const contraryLabels = ({ verdict, allowListed, labels }: Assessment): Label[] =>
  verdict === 'benign' || allowListed ? labels.filter((label) => isThreat(label.kind) && !label.expired) : [];

const isInboundOnly = ({ assessment: { direction } }: Answered) =>
  isThreat(direction?.inbound) && !isThreat(direction.outbound);

/** A second opinion such as “3 of 90 engines” does not say in which direction the threat goes. */
const isOnlyACount = ({ further, assessment: { facts, labels } }: Answered) =>
  further && facts.scores && !labels.length;

function threatHeadline(answers: Answered[]): Headline | undefined {
  const threats = answers.filter(({ assessment }) => isThreat(assessment.verdict));
  const [verdict] = threats
    .map(({ assessment }) => assessment.verdict)
    .toSorted((a, b) => severityRank(a) - severityRank(b));
  if (!verdict) return undefined;
  const worst = threats.filter(({ assessment }) => assessment.verdict === verdict);
  const current = worst.filter((each) => each.isCurrent);
  const result: Headline = { state: verdict, tone: verdict };
  if (worst.every(({ relation }) => relation === 'parent')) result.ofParent = true;
  else if (worst.every(({ relation }) => relation === 'host' || relation === 'parent')) result.ofHost = true;
  if (threats.every((each) => isInboundOnly(each) || (!worst.includes(each) && isOnlyACount(each))))
    result.qualifier = 'inbound-only';
  else if (!current.length) result.qualifier = 'last-known';
  else if (current.every(({ assessment: { facts } }) => facts.listing && !facts.note)) result.qualifier = 'listed';
  return result;
}

const GRADES = ['low', 'medium', 'high', 'critical'];

/** A vulnerability is never red, which would count as a malicious indicator, and never green. */
function vulnerabilityHeadline(answers: Answered[]): Headline | undefined {
  const known = answers.flatMap(({ assessment }) => assessment.facts.vulnerability ?? []);
  if (!known.length) return undefined;
  const isExploited = known.some((each) => each.isExploited);
  const grades = known.flatMap((each) => each.grade ?? []).toSorted();
  const grade = GRADES.findLast((each) => grades.includes(each)) ?? grades[0];
  const isSevere = isExploited || grade === 'critical' || grade === 'high';
  return {
    state: 'rated',
    tone: isSevere ? 'suspicious' : 'unknown',
    grade,
    ...(isExploited && { qualifier: 'exploited' }),
  };
}

function benignHeadline(answers: Answered[], exact: Finding[], now: number): Headline | undefined {
  const benign = answers.filter(
    ({ relation, canSayBenign, assessment }) => relation === 'exact' && canSayBenign && assessment.verdict === 'benign',
  );
  if (!benign.length) return undefined;
  const doubted = (qualifier: Headline['qualifier']): Headline => ({ state: 'benign', tone: 'unknown', qualifier });
  const current = benign.filter((each) => each.isCurrent);
  if (benign.some(({ assessment }) => contraryLabels(assessment).length)) return doubted('disputed');
  if (!current.length) return doubted('last-known');
  const isComplete = ({ source, assessment }: Answered) =>
    !assessment.isPartial && exact.every((finding) => finding.source !== source || isCurrent(finding, now));
  return current.some(isComplete) ? { state: 'benign', tone: 'benign' } : doubted('partly-checked');
}

function headlineOf(findings: readonly Finding[], now: number): Headline {
  const counted = findings.filter(({ topic }) => topic !== 'ports');
  const all = counted.flatMap((finding) => {
    const assessment = assessmentOf(finding);
    return assessment ? { ...finding, assessment, isCurrent: isCurrent(finding, now) } : [];
  });
  const threat = threatHeadline(all);
  if (threat) return threat;
  // The team's own server may be asked about a value that no other source is told.
  const isAskedAtHome = all.some(({ further }) => further?.isTeams);
  if (!isAskedAtHome && counted.some(({ outcome }) => outcome.state === 'withheld')) return { state: 'not-sent' };
  if (counted.some(({ outcome }) => outcome.state === 'analysing')) return { state: 'analysing' };

  const canDecide = (finding: Finding) => finding.topic !== 'sandbox-run' && !assessmentOf(finding)?.facts.listing;
  const answers = all.filter(canDecide);
  const exact = counted.filter((finding) => finding.relation === 'exact' && canDecide(finding));
  // An answer about the host does not stand in for a question about the URL that has failed.
  const hasFailed = exact.some(({ outcome }) => outcome.state === 'failed') && !exact.some(assessmentOf);
  const vulnerability = vulnerabilityHeadline(all);
  if (vulnerability) return vulnerability;
  const hasNobodyToAsk = counted.every((finding) => assessmentOf(finding) || problemOf(finding)?.kind === 'no-key');
  if (!answers.length && hasNobodyToAsk && all.some(({ assessment }) => assessment.facts.listing?.isContext))
    return { state: 'unknown', tone: 'unknown' };
  if (!answers.length || hasFailed) return { state: 'not-checked' };
  const isStale = !answers.some((each) => each.isCurrent);
  return (
    benignHeadline(answers, exact, now) ?? {
      state: 'unknown',
      tone: 'unknown',
      ...(isStale && { qualifier: 'last-known' }),
    }
  );
}

export function headline(findings: readonly Finding[], now: number): Headline {
  if (isCleared(findings, now)) return { state: 'cleared', tone: 'cleared' };
  if (!findings.some(isImported)) return headlineOf(findings, now);
  const own = headlineOf(
    findings.filter((each) => !isImported(each)),
    now,
  );
  const { state, qualifier, ...rest } = headlineOf(
    findings.filter(isImported).map((each) => ({ ...each, canSayBenign: true })),
    now,
  );
  const leads =
    own.state === 'not-checked'
      ? state !== 'not-checked'
      : isThreat(state) && LIST_ORDER.indexOf(state) < LIST_ORDER.indexOf(own.state);
  return leads ? { ...rest, state, ...(qualifier !== 'last-known' && { qualifier }), isImported: true } : own;
}

export const LIST_ORDER: readonly Headline['state'][] = [
  'malicious',
  'suspicious',
  'rated',
  'analysing',
  'unknown',
  'not-checked',
  'cleared',
  'benign',
  'not-sent',
];

/** Orders a list for triage: threats, then what is still open, then what needs no look. A threat that a device
 * inside may have contacted comes before one that only attacks from outside. */
export const triageRank = ({ state, qualifier }: Headline): number =>
  2 * LIST_ORDER.indexOf(state) + Number(qualifier === 'inbound-only');

export const worstFirst = (a: Headline, b: Headline): number => triageRank(a) - triageRank(b);
