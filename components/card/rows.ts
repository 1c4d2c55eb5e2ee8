// The facts in a card's details, as rows of a name and a text.
import { reportOf, isNewDomain, type Assessment, type Reason, type Facts, type Finding } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';
import { ago, joined, size, STATE_WORDS } from '@/components/ui/words';
import { hasSeveralSources, mainFindings, remoteFindings } from './findings';

export type Row = { name: string; text: string; detail?: string; isStrong?: boolean };

const SHOWN_ONCE = new Set(['Network', 'Registered', 'File']);

const reasonWords = ({ labels, confidence, updatedAt, expired }: Reason) =>
  joined(
    [
      (expired ? 'Expired: ' : '') + labels.join(', '),
      confidence !== undefined && `confidence ${confidence}`,
      updatedAt && `updated ${ago(updatedAt)}`,
    ],
    ', ',
  );

export function why({
  verdict,
  allowListed,
  reasons: [lead],
  labels,
  facts: { engines, file, detail, tlp },
}: Assessment): string {
  const threats = labels.filter(({ kind, expired }) => isThreat(kind) && !expired).map(({ text }) => text);
  const reasons = joined([
    tlp,
    detail,
    engines && `${engines.flagged} of ${engines.total} engines flag it`,
    file?.score !== undefined && `threat score ${file.score}`,
    allowListed && verdict === 'benign' ? 'Allow-listed by the service' : lead && reasonWords(lead),
  ]);
  if (reasons || verdict === 'unknown') return reasons;
  return threats.length ? `Labelled ${threats.join(', ')}` : 'The service gives no reason';
}

function directionRows({ direction: { inbound, outbound } = {}, facts }: Assessment): Row[] {
  if (!isThreat(inbound) && !isThreat(outbound)) return [];
  const attacks = inbound === 'malicious' ? 'Seen attacking others' : 'Traffic from it is suspicious';
  const contact = outbound === 'malicious' ? 'Contact suggests compromise' : 'Traffic to it is suspicious';
  const from = joined([
    isThreat(inbound) ? attacks : STATE_WORDS[inbound ?? 'unknown'],
    facts.seenInHoneypot && 'hit a honeypot',
  ]);
  return [
    { name: 'Inbound', text: from, isStrong: isThreat(inbound) },
    {
      name: 'Outbound',
      text: isThreat(outbound) ? contact : STATE_WORDS[outbound ?? 'unknown'],
      isStrong: isThreat(outbound),
    },
  ];
}

function factRows({ network, registration, file, finalUrl }: Facts): Row[] {
  const { createdAt, registrar, owner } = registration ?? {};
  const operator = joined([network?.asn && `AS${network.asn}`, network?.owner], ' ');
  return [
    { name: 'Network', text: joined([operator, joined([network?.city, network?.country], ',\u00a0')]) },
    {
      name: 'Registered',
      text: joined([createdAt && ago(createdAt), registrar]),
      isStrong: isNewDomain(createdAt),
    },
    { name: 'Owner', text: owner ?? '' },
    { name: 'File', text: joined([file?.name, file?.type, file?.bytes && size(file.bytes)]) },
    { name: 'Ends at', text: finalUrl ?? '' },
  ];
}

/** The service's "compromise" is about whoever connects to the value, and never about the value's own host. */
function compromiseRow({ verdict, facts: { compromise } }: Assessment): Row {
  if (!isThreat(verdict)) return { name: 'Contact', text: 'Connecting to it is no sign of compromise' };
  const grades = joined(
    [
      compromise?.confidence && `${compromise.confidence} confidence`,
      compromise?.severity && `${compromise.severity} severity`,
    ],
    ', ',
  );
  return { name: 'Contact', text: 'A device that connects to it may be compromised', detail: grades, isStrong: true };
}

function vulnerabilityRows({
  name = '',
  score,
  isExploited,
  hasProof,
  hasFix,
}: NonNullable<Facts['vulnerability']>): Row[] {
  const attacks = joined([isExploited && 'Exploited in the wild', hasProof && 'Public proof of concept']);
  return [
    { name: 'Name', text: name },
    { name: 'CVSS', text: score ? `${score} of 10` : '' },
    { name: 'Attacks', text: attacks || (isExploited === false ? 'None known' : ''), isStrong: Boolean(attacks) },
    { name: 'Fix', text: hasFix === undefined ? '' : hasFix ? 'Available' : 'None known', isStrong: hasFix === false },
  ];
}

export function cardRows(findings: readonly Finding[]): Row[] {
  const rows = remoteFindings(findings).flatMap((finding) => {
    const assessment = reportOf(finding);
    if (!assessment || !finding.sourceName) return [];
    if (assessment.facts.vulnerability) return vulnerabilityRows(assessment.facts.vulnerability);
    if (finding.topic === 'compromise') return [compromiseRow(assessment)];
    return [
      finding.further
        ? { name: finding.sourceName, text: joined([finding.relation === 'host' && 'Host', why(assessment)], ': ') }
        : {
            name: 'Why',
            text: joined([hasSeveralSources(mainFindings(findings)) && finding.sourceName, why(assessment)], ': '),
          },
      ...(finding.further ? [] : directionRows(assessment)),
      ...(finding.topic === 'sandbox-run' ? [] : factRows(assessment.facts)),
    ];
  });
  // Of facts that several sources know, the first source's are shown.
  const shown = rows.filter(({ text }) => text);
  const isRepeat = ({ name }: Row, at: number) =>
    SHOWN_ONCE.has(name) && shown.findIndex((row) => row.name === name) < at;
  return shown.filter((row, at) => !isRepeat(row, at));
}
