// What a page below the Console level may learn of the team's notes. It can read its marks and probe an open card.
import { assessmentOf, noteOf, type Answer, type Finding } from '@/lib/intel/findings';

/** Only a team's Malicious stays, with no text, date or source name. */
export const withoutNotes = (findings: readonly Finding[]): Finding[] =>
  findings.flatMap((finding) => {
    const assessment = assessmentOf(finding);
    if (!assessment || !noteOf(finding)) return finding;
    if (assessment.verdict !== 'malicious') return [];
    const hidden = { ...assessment, facts: { listing: { origin: '' }, note: { isHidden: true } }, checkedAt: 0 };
    return { ...finding, sourceName: '', variant: undefined, outcome: { state: 'assessed', assessment: hidden } };
  });

export function forStranger(answer: Answer): Answer {
  // “It was Malicious then” beside a Malicious would show that the team has cleared it since.
  const wasShowsNote = answer.was?.headline.state === 'cleared' || answer.findings.some(noteOf);
  return {
    ...answer,
    findings: withoutNotes(answer.findings),
    was: wasShowsNote ? undefined : answer.was,
    looksLike: undefined,
    listNotes: undefined,
  };
}
