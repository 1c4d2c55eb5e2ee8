// When the team's “cleared” leads over what the sources say, and when it falls.
import { assessmentOf, isCurrent, listingOf, noteOf, questionId } from './findings';
import type { Finding, TeamNote, Verdict } from './findings';
import { isThreat, severityRank } from './verdict';

/** What the sources said when this machine first saw a value as cleared. A fall is kept until it is cleared again. */
export type Baseline = { verdicts: Record<string, Verdict>; fall?: TeamNote['fall'] };

/** Larger for a finding that is about fewer values. */
function narrowness(finding: Finding): number {
  const range = listingOf(finding)?.range;
  if (range) return Number(range.split('/')[1]);
  return { exact: 1000, host: 900, parent: finding.subject.value.length, range: 0 }[finding.relation];
}

const isThreatFinding = (finding: Finding) => finding.topic !== 'ports' && isThreat(assessmentOf(finding)?.verdict);

/** A cleared range or parent domain says nothing against a threat on something narrower. */
const covers = (clearing: Finding, threat: Finding) => narrowness(threat) <= narrowness(clearing);

export const isClearing = (finding: Finding, now: number): boolean =>
  Boolean(noteOf(finding)?.isCleared) && !noteOf(finding)?.isExpired && isCurrent(finding, now);

export const isStanding = (finding: Finding, now: number): boolean =>
  isClearing(finding, now) && !noteOf(finding)?.fall;

export const isCleared = (findings: readonly Finding[], now: number): boolean =>
  findings.some(
    (clearing) =>
      isStanding(clearing, now) && findings.every((each) => !isThreatFinding(each) || covers(clearing, each)),
  );

/** The date of the source's own report. Asking it again today does not make the report new. */
function reportedAt(finding: Finding): number | undefined {
  const { reasons = [], facts } = assessmentOf(finding) ?? {};
  const dates = [facts?.listing?.date, ...reasons.map(({ expired, updatedAt }) => (expired ? undefined : updatedAt))];
  return dates.filter((date) => date !== undefined).toSorted((a, b) => b - a)[0];
}

function fallBy(threat: Finding, clearedAt: number, before?: Baseline): Baseline['fall'] {
  const verdict = assessmentOf(threat)?.verdict ?? 'unknown';
  const fall = { source: listingOf(threat)?.origin ?? threat.sourceName, verdict };
  const [date, seen] = [reportedAt(threat), Object.values(before?.verdicts ?? {})];
  const earlier = before?.verdicts[questionId(threat)];
  const isWorseThan = (other: Verdict) => severityRank(verdict) < severityRank(other);
  if (earlier ? isWorseThan(earlier) : seen.length && seen.every(isWorseThan)) return { ...fall, why: 'worse' };
  // A list on this machine is always read, so an undated entry that was not there before is new.
  const isNew = date === undefined ? before && !earlier && listingOf(threat) : date > clearedAt;
  return isNew ? { ...fall, why: 'newer' } : undefined;
}

/** Compares what the sources say now with the baseline, and adds their first answers to it. */
export function baselineAfter(clearing: Finding, findings: readonly Finding[], before?: Baseline): Baseline {
  if (before?.fall) return before;
  const said = findings.filter(
    (each) =>
      covers(clearing, each) &&
      (listingOf(each) ? isThreatFinding(each) : each.topic !== 'ports' && assessmentOf(each)),
  );
  const verdicts = Object.fromEntries(said.map((each) => [questionId(each), assessmentOf(each)?.verdict ?? 'unknown']));
  const fall = said
    .filter(isThreatFinding)
    .map((threat) => fallBy(threat, listingOf(clearing)?.date ?? 0, before))
    .find(Boolean);
  return { verdicts: { ...verdicts, ...before?.verdicts }, ...(fall && { fall }) };
}
