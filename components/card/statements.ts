// Who said what of a value, and when, for whatever is handed off.
import { joined } from '@/components/ui/words';
import type { Line, Statement } from '@/lib/features/lists/line';
import { formatIndicator } from '@/lib/finder';
import { assessmentOf, type Assessment, type Finding } from '@/lib/intel/findings';
import { isCleared, isStanding } from '@/lib/intel/clearing';
import { isImported } from '@/lib/intel/imported';
import { isThreat, overallVerdict, severityRank } from '@/lib/intel/verdict';

/** Context such as a Tor exit or a data centre counts too. The worst come first. */
const labelsThatCount = ({ labels }: Assessment) => labels.filter(({ kind, expired }) => !expired && kind !== 'benign');

export const currentLabels = (assessment: Assessment): string[] => labelsThatCount(assessment).map(({ text }) => text);

/** As the source wrote them, for the programs that read an export. */
export const rawLabels = (assessment: Assessment): string[] =>
  labelsThatCount(assessment).map(({ raw, text }) => raw ?? text);

function statementOf(finding: Finding): Statement[] {
  const assessment = assessmentOf(finding);
  if (!assessment || finding.topic === 'ports' || !finding.sourceName) return [];
  const { verdict, reasons, direction, facts, checkedAt } = assessment;
  return [
    {
      source: facts.listing?.origin ?? finding.sourceName,
      topic: finding.further ? 'reputation' : finding.topic,
      subject: formatIndicator(finding.subject),
      relation: finding.relation,
      verdict,
      // A marking that restricts sharing stands first, so that it is never cut off.
      labels: [facts.tlp ?? [], facts.detail ?? [], currentLabels(assessment)].flat(),
      confidence: facts.listing?.confidence ?? reasons.find(({ expired }) => !expired)?.confidence,
      isInboundOnly: isThreat(direction?.inbound) && !isThreat(direction.outbound),
      vulnerability: facts.vulnerability,
      checkedAt,
      isImported: isImported(finding),
      range: facts.listing?.range,
      ...(facts.note && { note: joined([facts.note.text, facts.note.ticket, facts.note.author], ', ') }),
      ...(isStanding(finding, Date.now()) && { isCleared: true }),
    },
  ];
}

/** The network and the age of a value, from the first source that knows them. */
export function contextOf(findings: readonly Finding[]): Pick<Line, 'network' | 'country' | 'registeredAt'> {
  const facts = findings.flatMap((finding) => assessmentOf(finding)?.facts ?? []);
  const { asn, owner, country } = facts.find(({ network }) => network)?.network ?? {};
  return {
    network: joined([asn && `AS${asn}`, owner], ' ') || undefined,
    country,
    registeredAt: facts.find(({ registration }) => registration?.createdAt)?.registration?.createdAt,
  };
}

export function evidenceOf(findings: readonly Finding[]): Pick<Line, 'statements' | 'hostVerdict' | 'sharedService'> {
  const statements = findings.flatMap(statementOf);
  // An imported Benign cannot take a host out of a hunt.
  const ofHost = statements.filter(
    (each) => each.relation !== 'exact' && !(each.isImported && each.verdict === 'benign'),
  );
  const verdicts = ofHost.map(({ verdict }) => verdict);
  return {
    statements: statements.toSorted((a, b) => severityRank(a.verdict) - severityRank(b.verdict)),
    // A host that the team has cleared is neither hunted nor blocked, even if one URL on it is malicious.
    hostVerdict: isCleared(
      findings.filter(({ relation }) => relation !== 'exact'),
      Date.now(),
    )
      ? 'benign'
      : overallVerdict(verdicts.includes('benign') ? 'benign' : undefined, ...verdicts),
    sharedService: findings.map((finding) => assessmentOf(finding)?.facts.sharedService).find(Boolean),
  };
}
