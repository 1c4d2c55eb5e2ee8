import { assessmentOf, questionId, type Answer } from '@/lib/intel/findings';

/** Changes when an answer comes or goes, an analysis starts or ends, or the value turns out to be internal. */
const summaryOf = ({ findings }: Answer) =>
  findings
    .flatMap((finding) => {
      const { state } = finding.outcome;
      const assessment = assessmentOf(finding);
      if (state === 'analysing' || state === 'withheld') return `${questionId(finding)} ${state}`;
      return assessment ? `${questionId(finding)} ${assessment.verdict} ${assessment.checkedAt}` : [];
    })
    .join('\n');

/** Only the card that made a call knows why that call brought no answer. Whether there is a key is known to all. */
const explainsNoAnswer = ({ findings }: Answer) =>
  findings.some(({ outcome }) =>
    outcome.state === 'failed'
      ? outcome.problem.kind !== 'no-key'
      : outcome.state === 'held' && outcome.hold !== 'on-request' && outcome.hold !== 'asking',
  );

/** What an open card shows after it has read again what is known. */
export function newerAnswer(shown: Answer, read: Answer): Answer {
  // Past the hover limit the worker says nothing.
  if (read.findings.some(({ outcome }) => outcome.state === 'held' && outcome.hold === 'hover-limit')) return shown;
  const isSame = summaryOf(shown) === summaryOf(read);
  const next = isSame ? { ...read, was: shown.was } : read;
  return (isSame && explainsNoAnswer(shown)) || JSON.stringify(next) === JSON.stringify(shown) ? shown : next;
}
