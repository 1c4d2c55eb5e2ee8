// The facts on a card, as rows of a name and a text.
import { headline } from '@/lib/intel/headline';
import {
  assessmentOf,
  isNewDomain,
  type Assessment,
  type Evidence,
  type Facts,
  type Finding,
} from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';
import { ago, joined, size, STATE_WORDS } from '@/components/ui/words';

export type Row = { name: string; text: string; detail?: string; isStrong?: boolean };

const evidenceWords = ({ labels, confidence, updatedAt, expired }: Evidence) =>
  joined(
    [
      (expired ? 'Expired: ' : '') + labels.join(', '),
      confidence !== undefined && `confidence ${confidence}`,
      updatedAt && `updated ${ago(updatedAt)}`,
    ],
    ', ',
  );

function why({ verdict, allowListed, evidence, labels, facts: { engines, file } }: Assessment): string {
  const [lead] = evidence;
  const threats = labels.filter(({ kind, expired }) => isThreat(kind) && !expired).map(({ text }) => text);
  const reasons = joined([
    engines && `${engines.flagged} of ${engines.total} engines flag it`,
    file?.score !== undefined && `threat score ${file.score}`,
    allowListed && verdict === 'benign' ? 'Allow-listed by the service' : lead && evidenceWords(lead),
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

function vulnerabilityRows({ name = '', score, isExploited, hasProof, hasFix }: NonNullable<Facts['flaw']>): Row[] {
  const attacks = joined([isExploited && 'Exploited in the wild', hasProof && 'Public proof of concept']);
  return [
    { name: 'Flaw', text: name },
    { name: 'CVSS', text: score ? `${score} of 10` : '' },
    { name: 'Attacks', text: attacks || (isExploited === false ? 'None known' : ''), isStrong: Boolean(attacks) },
    { name: 'Fix', text: hasFix === undefined ? '' : hasFix ? 'Available' : 'None known', isStrong: hasFix === false },
  ];
}

/** Where the headline is not this finding's own verdict, or a feed has one too, the finding states it. */
function verdictRow(finding: Finding, findings: readonly Finding[], { verdict }: Assessment, isListed: boolean): Row[] {
  const isScanned = findings.some(({ source }) => source === 'url');
  if (!isScanned && !isListed && headline(findings).state === verdict) return [];
  const name = finding.source === 'url' ? 'URL scan' : finding.relation === 'host' ? 'Host' : 'Reputation';
  return [{ name, text: STATE_WORDS[verdict], isStrong: isThreat(verdict) }];
}

export function cardRows(findings: readonly Finding[], isListed = false): Row[] {
  const rows = findings.flatMap((finding) => {
    const assessment = assessmentOf(finding.outcome);
    if (!assessment) return [];
    if (assessment.facts.flaw) return vulnerabilityRows(assessment.facts.flaw);
    if (finding.source === 'compromise') return [compromiseRow(assessment)];
    return [
      ...verdictRow(finding, findings, assessment, isListed),
      { name: 'Why', text: why(assessment) },
      ...directionRows(assessment),
      ...factRows(assessment.facts),
    ];
  });
  return rows.filter(({ text }) => text);
}
