// Ways in which the views pick from a value's findings.
import { assessmentOf, listingOf, problemOf, reportOf, type Finding } from '@/lib/intel/findings';
import { isImported } from '@/lib/intel/imported';
import { severityRank } from '@/lib/intel/verdict';

/** The findings of sources that are asked over the network. */
export const remoteFindings = (findings: readonly Finding[]): Finding[] =>
  findings.filter((finding) => !listingOf(finding));

export const mainFindings = (findings: readonly Finding[]): Finding[] =>
  remoteFindings(findings).filter(({ further }) => !further);

/** Those that a card can ask for. A scan is made and repeated only on the page that shows the whole URL. */
export const askableFindings = (findings: readonly Finding[]): Finding[] =>
  remoteFindings(findings).filter(({ topic }) => topic !== 'url-scan');

/** Those that a plain lookup asks for. Any other source waits until the user names it. */
export const usualFindings = (findings: readonly Finding[]): Finding[] =>
  askableFindings(findings).filter(({ further }) => further?.onHover ?? true);

export const isBeingAsked = ({ outcome }: Finding): boolean => outcome.state === 'held' && outcome.hold === 'asking';

const rankOf = (finding: Finding) => severityRank(reportOf(finding)?.verdict ?? 'benign');

/** Those with no report come last. */
export const worstReportsFirst = (findings: readonly Finding[]): Finding[] =>
  findings.toSorted((a, b) => rankOf(a) - rankOf(b));

/** With more than one remote source, each statement names its own. */
export const hasSeveralSources = (findings: readonly Finding[]): boolean =>
  new Set(
    remoteFindings(findings)
      .filter((each) => !isImported(each))
      .map(({ source }) => source),
  ).size > 1;

/** Of several answers, the oldest. An imported one counts only if there is no other. */
export function timeOfCheck(findings: readonly Finding[]): number | undefined {
  const answered = remoteFindings(findings).filter(assessmentOf);
  const own = answered.filter((finding) => !isImported(finding));
  const times = (own.length ? own : answered).flatMap((finding) => assessmentOf(finding)?.checkedAt ?? []);
  return times.length ? Math.min(...times) : undefined;
}

/** A port brings a compromise check along. If the plan lacks that, the lookup has still done all that it can. */
export const isExtraOutsidePlan = (finding: Finding, findings: readonly Finding[]): boolean =>
  finding.topic === 'compromise' &&
  finding.subject.port !== undefined &&
  problemOf(finding)?.kind === 'not-in-plan' &&
  findings.some(({ source, outcome }) => source === finding.source && outcome.state === 'assessed');
