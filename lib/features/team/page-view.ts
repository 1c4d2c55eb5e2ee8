// What a page below the Console level may learn of the team's notes and MISP. It can read its marks and probe an open card.
import { assessmentOf, noReport, NOT_ASKED, noteOf, type Answer, type Finding } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';

/** Of the team's own server, only the verdict stays. Its failures hold nothing of its content. */
function withoutText(finding: Finding): Finding {
  const { outcome } = finding;
  const known = assessmentOf(finding);
  const bare = known && { ...noReport(0), hasNoReport: false, verdict: known.verdict };
  const assessment = bare && isThreat(bare.verdict) ? { ...bare, facts: { note: { isHidden: true } } } : bare;
  return {
    ...finding,
    source: '',
    sourceName: outcome.state === 'failed' && !isThreat(known?.verdict) ? finding.sourceName : '',
    outcome:
      outcome.state === 'assessed'
        ? { state: 'assessed', assessment: assessment ?? noReport(0) }
        : { ...(isThreat(known?.verdict) && outcome.state === 'failed' ? NOT_ASKED : outcome), lastKnown: assessment },
  };
}

/** Of the notes, only a team's Malicious stays, with no text, date or source name. */
export const withoutNotes = (findings: readonly Finding[]): Finding[] =>
  findings.flatMap((finding) => {
    if (finding.further?.isTeams) return withoutText(finding);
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
    urlTakers: undefined,
    listNotes: undefined,
  };
}
