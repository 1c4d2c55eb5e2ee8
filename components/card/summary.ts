// What a value is and why it has its verdict, in one short sentence for a card or a row.
import { ago, joined } from '@/components/ui/words';
import { isNewDomain, labelKey, listingOf, noteOf, reportOf } from '@/lib/intel/findings';
import type { Assessment, Facts, Finding, Headline, Label } from '@/lib/intel/findings';
import { isThreat, severityRank } from '@/lib/intel/verdict';

export type Summary = {
  /** The labels that make it a threat, such as “Cobalt Strike C2”. */
  threat?: string;
  /** What it is, with no verdict: “Tor exit”. */
  context?: string;
  /** What the sources know of it. These fit into a row of a list. */
  facts: string[];
  /** What that means for the analyst. */
  meaning?: string;
};

type Report = Finding & { assessment: Assessment };

/** Further labels are named while they fit into about one line. */
const LONGEST_LABELS = 40;
const NOT_SAFE = 'That does not mean it is safe.';

const textsOf = (labels: Label[]) => [...new Map(labels.map(({ text }) => [labelKey(text), text])).values()];

const asManyAsFit = (texts: string[]) =>
  texts.filter((_, at) => !at || texts.slice(0, at + 1).join(', ').length <= LONGEST_LABELS).join(', ') || undefined;

const labelsIn = (reports: Report[], ...kinds: Label['kind'][]) =>
  textsOf(
    reports.flatMap(({ assessment }) =>
      assessment.labels.filter(({ kind, expired }) => !expired && kinds.includes(kind)),
    ),
  );

/** A family and its role read as one term: “Cobalt Strike” and “C2” make “Cobalt Strike C2”. */
function threatWords(threats: Report[]): string | undefined {
  const roles = labelsIn(threats, 'malicious', 'suspicious').filter((text) => labelKey(text) !== 'suspicious');
  const names = labelsIn(threats, 'name').filter((name) => !roles.some((role) => labelKey(role) === labelKey(name)));
  const [[role, ...otherRoles], [name, ...otherNames]] = [roles, names];
  return asManyAsFit(name && role === 'C2' ? [`${name} ${role}`, ...otherNames, ...otherRoles] : [...roles, ...names]);
}

function vulnerabilitySummary(
  { name, score, isExploited, hasFix }: NonNullable<Facts['vulnerability']>,
  labels: string[],
): Summary {
  return {
    context: name,
    facts: [score && `CVSS ${score}`, isExploited && 'Exploited in the wild', ...labels].filter(
      (fact) => typeof fact === 'string',
    ),
    meaning: hasFix === undefined ? undefined : hasFix ? 'A fix is available.' : 'No fix is known.',
  };
}

function threatMeaning(reports: Report[], threats: Report[], { qualifier }: Headline): string | undefined {
  // A source that has only never heard of the value does not disagree. One that has weighed it does.
  const isDisputed = reports.some(
    ({ source, relation, assessment: { verdict, facts } }) =>
      threats.every((threat) => threat.source !== source) &&
      (verdict === 'benign'
        ? relation === 'exact'
        : facts.scores && threats.some((each) => each.relation === relation)),
  );
  const suggestsCompromise = threats.some(
    ({ topic, assessment }) => topic === 'compromise' || assessment.direction?.outbound === 'malicious',
  );
  const effect =
    qualifier === 'inbound-only'
      ? 'It attacks from outside. Seeing it does not mean that a device is compromised.'
      : suggestsCompromise && 'A device that connects to it may be compromised.';
  return joined([effect, isDisputed && 'The sources disagree.'], ' ') || undefined;
}

function reasonlessWords(threats: Report[]): string | undefined {
  if (threats.some((each) => noteOf(each)?.isHidden)) return 'Open the full report to see why.';
  if (threats.some((each) => noteOf(each) || each.assessment.facts.detail)) return undefined;
  return threats.every(listingOf) ? 'It is on a list of threats.' : 'No reason is given.';
}

function unknownMeaning(findings: readonly Finding[]): string {
  const answered = findings.filter(reportOf);
  const asked = answered.filter((finding) => !listingOf(finding));
  if (asked.length && asked.every(({ relation }) => relation !== 'exact'))
    return 'Only its host was looked up, and no source lists that as a threat. The URL may still be unsafe.';
  return `${answered.length ? 'No source lists it as a threat.' : 'No source has a report on it.'} ${NOT_SAFE}`;
}

export function summaryOf(findings: readonly Finding[], headline: Headline): Summary {
  const reports = findings
    .flatMap((finding) => {
      const assessment = finding.topic === 'ports' ? undefined : reportOf(finding);
      return assessment ? { ...finding, assessment } : [];
    })
    .toSorted((a, b) => severityRank(a.assessment.verdict) - severityRank(b.assessment.verdict));
  const factOf = <Name extends keyof Facts>(name: Name) =>
    reports.map(({ assessment }) => assessment.facts[name]).find(Boolean);
  const vulnerability = factOf('vulnerability');
  const isExploited = reports.some(({ assessment }) => assessment.facts.vulnerability?.isExploited);
  if (vulnerability)
    return vulnerabilitySummary({ ...vulnerability, isExploited }, labelsIn(reports.filter(listingOf), 'neutral'));

  const threats = reports.filter(({ assessment }) => isThreat(assessment.verdict));
  const [engines, createdAt] = [factOf('engines'), factOf('registration')?.createdAt];
  const benign = headline.state === 'benign' && reports.find(({ assessment }) => assessment.verdict === 'benign');
  const facts = [
    engines && `${engines.flagged} of ${engines.total} engines flag it`,
    createdAt && isNewDomain(createdAt) && `Registered ${ago(createdAt)}`,
    benign && `${benign.assessment.allowListed ? 'Allow-listed' : 'Rated benign'} by ${benign.sourceName}`,
  ].filter((fact) => typeof fact === 'string');
  const context = labelsIn(reports, 'neutral');
  if (!threats.length)
    return {
      context: asManyAsFit(context),
      facts,
      meaning: headline.state === 'unknown' ? unknownMeaning(findings) : undefined,
    };
  const [threat, meaning] = [threatWords(threats), threatMeaning(reports, threats, headline)];
  return {
    threat,
    context: context[0],
    facts,
    meaning: meaning ?? (threat || facts.length ? undefined : reasonlessWords(threats)),
  };
}
