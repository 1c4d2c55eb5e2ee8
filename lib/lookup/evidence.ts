// Dated answers, as the cache, lists, files and the history store them.
import { questionId, type Evidence } from '@/lib/intel/findings';

/** Equal for two answers of which the newer replaces the older. */
export const evidenceId = (evidence: Omit<Evidence, 'assessment'>): string =>
  `${evidence.address ?? ''} ${questionId(evidence)}`;

/** The newest of some answers. Of two equally new ones, the later in the list. */
export const newest = <Each extends Evidence>(answers: readonly Each[]): Each | undefined =>
  answers.reduce<Each | undefined>(
    (best, each) => (best && best.assessment.checkedAt > each.assessment.checkedAt ? best : each),
    undefined,
  );

/** `newer` takes the place of any answer to the same question, whatever the dates say: the clock may have been changed. */
export function withEvidence(older: readonly Evidence[] = [], newer: readonly Evidence[]): Evidence[] {
  const replaced = new Set(newer.map(evidenceId));
  return [...older.filter((each) => !replaced.has(evidenceId(each))), ...newer];
}

/** Only the fields of the evidence itself, for storing it elsewhere. */
export const bareEvidence = ({
  source,
  topic,
  subject,
  relation,
  variant,
  address,
  assessment,
}: Evidence): Evidence => ({
  source,
  topic,
  subject,
  relation,
  variant,
  address,
  assessment,
});

/** Tells answers apart well enough to know whether they have to be stored again. */
const summaryOf = (all: readonly Evidence[]) =>
  all
    .map((each) => `${evidenceId(each)} ${each.assessment.checkedAt} ${each.assessment.verdict}`)
    .toSorted()
    .join('\n');

export const isSameEvidence = (a: readonly Evidence[] = [], b: readonly Evidence[] = []): boolean =>
  a.length === b.length && summaryOf(a) === summaryOf(b);
