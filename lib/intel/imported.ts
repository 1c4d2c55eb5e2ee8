// Verdicts from a colleague's export. They are dated evidence that nobody here has checked.
import { NOT_ASKED, assessmentOf, questionId, type Evidence, type Finding } from './findings';

/** The `source` of such evidence. Its `variant` is the name of the source that the export names. */
export const IMPORTED = 'imported';

export const isImported = ({ source }: Pick<Finding, 'source'>): boolean => source === IMPORTED;

/** Of two answers to one question, the newer stays. */
export function withImported(known?: Evidence[], more?: Evidence[]): Evidence[] | undefined {
  if (!known || !more) return known ?? more;
  const byAge = [...known, ...more].toSorted((a, b) => a.assessment.checkedAt - b.assessment.checkedAt);
  return [...new Map(byAge.map((each) => [questionId(each), each])).values()];
}

/** An imported answer goes once the same source has given this machine one that is no older. */
export function importedFindings(stored: readonly Evidence[], local: readonly Finding[]): Finding[] {
  const isReplaced = ({ variant, topic, subject, assessment }: Evidence) =>
    local.some(
      (each) =>
        each.sourceName === variant &&
        each.topic === topic &&
        each.subject.value === subject.value &&
        (assessmentOf(each)?.checkedAt ?? 0) >= assessment.checkedAt,
    );
  return stored
    .filter((each) => isImported(each) && !isReplaced(each))
    .map(({ assessment, ...question }) => ({
      ...question,
      sourceName: question.variant ?? '',
      canSayBenign: false,
      outcome: { ...NOT_ASKED, lastKnown: assessment },
    }));
}
