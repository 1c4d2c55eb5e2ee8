// Chooses a card's first button: the step that the user most likely wants next.
import type { Indicator } from '@/lib/finder';
import { assessmentOf, leadingProblem, listingOf, problemOf, reportOf, type Answer } from '@/lib/intel/findings';
import { isHash } from '@/lib/intel/indicator';
import type { Problem } from '@/lib/intel/problem';
import type { Action } from '@/lib/platform/messages/shapes';
import { askableFindings, isBeingAsked, isExtraOutsidePlan, usualFindings } from './findings';
import type { Lookup } from './use-answer';

export type Step = { label: string; run: () => void };

const askableIn = (answer?: Answer) => askableFindings(answer?.findings ?? []);

export function problemIn(answer?: Answer): Problem | undefined {
  const usual = usualFindings(answer?.findings ?? []);
  const problems = usual.flatMap((finding) => (isExtraOutsidePlan(finding, usual) ? [] : (problemOf(finding) ?? [])));
  return leadingProblem(problems);
}

export const isUnknownFile = (answer: Answer | undefined, indicator: Indicator): boolean =>
  isHash(indicator) &&
  askableIn(answer).some((finding) => assessmentOf(finding)?.hasNoReport) &&
  !askableIn(answer).some(reportOf);

function offerStep({ offers = [], findings = [] }: Partial<Answer> = {}, ask: Lookup['ask']): Step | undefined {
  const [first, second] = offers;
  if (!first || askableFindings(findings).some(assessmentOf)) return undefined;
  const ids = offers.map(({ id }) => id);
  return { label: second ? 'Ask all' : `Ask ${first.name}`, run: () => ask('click', ids) };
}

/** The step that asks the sources, if one of them has not answered. */
export function askingStep({ answer, error, action, ask }: Lookup): Step | undefined {
  const problem = problemIn(answer);
  const usual = usualFindings(answer?.findings ?? []);
  const isHeld = usual.some((finding) => finding.outcome.state === 'held' && !isBeingAsked(finding));
  if (problem?.kind === 'no-key' && !isHeld) return offerStep(answer, ask);
  // A plain click would be answered from what is remembered: the cached verdict, or that the plan lacks this.
  const repeated: Action = action === 'refresh' || action === 'compromise' ? action : 'click';
  const again = problem?.kind === 'not-in-plan' ? 'refresh' : repeated;
  if ((problem && problem.kind !== 'no-key') || (error && !answer))
    return { label: 'Try again', run: () => ask(again) };
  return isHeld ? { label: 'Look up', run: () => ask('click') } : undefined;
}

export function reportStep({ answer, open }: Lookup, indicator: Indicator): Step | undefined {
  const findings = askableIn(answer);
  const isUrl = indicator.type === 'url';
  const canLeave = findings.some(({ outcome }) => outcome.state !== 'withheld');
  if (!answer?.findings.some(listingOf) && !(canLeave && (isUrl || findings.some(reportOf)))) return undefined;
  return { label: isUrl && canLeave ? 'Scan URL…' : 'Full report', run: () => open({ page: 'lookup', indicator }) };
}

const LEAVES_NO_ANSWER = new Set<Problem['kind']>([
  'no-key',
  'not-in-plan',
  'quota',
  'key-wrong',
  'key-expired',
  'key-disabled',
  'account-disabled',
]);

/** For a file that no source knows, or with no key, plan or quota, another site is the quickest way to an answer. */
export function otherSitesLead(answer: Answer | undefined, indicator: Indicator): boolean {
  if (!answer?.pivots?.length || answer.offers || answer.findings.some(reportOf)) return false;
  const problem = problemIn(answer);
  return problem ? LEAVES_NO_ANSWER.has(problem.kind) : isUnknownFile(answer, indicator);
}
