// An indicator and its findings in one line, for a list's table and for whatever is handed off. It may be read days
// later, so it holds no "3 days ago".
import { problemCause } from '@/components/ui/problem-words';
import { dayOf, headlineWords, joined, qualifierWords, STATE_WORDS } from '@/components/ui/words';
import type { Entry } from '@/lib/features/lists/entry';
import type { Line } from '@/lib/features/lists/line';
import type { Indicator } from '@/lib/finder';
import {
  assessmentOf,
  isNewDomain,
  noteOf,
  problemOf,
  reportOf,
  type Assessment,
  type Finding,
} from '@/lib/intel/findings';
import { isCleared } from '@/lib/intel/clearing';
import { contraryLabels, headline } from '@/lib/intel/headline';
import { isImported } from '@/lib/intel/imported';
import { hiddenBy } from '@/lib/intel/indicator';
import { sharedService } from '@/lib/intel/shared-services';
import { isThreat } from '@/lib/intel/verdict';
import { hasSeveralSources, remoteFindings, timeOfCheck, worstReportsFirst } from './findings';
import { datedWords, linkWords, listingsIn, listingWords, scopeWords, type Listed } from './listing-words';
import { noteLine, notesIn } from './note-words';
import { GUARD_WORDS } from './notes';
import { contextOf, currentLabels, evidenceOf, rawLabels } from './statements';

const MOST_LISTINGS = 3;
const MOST_LABELS = 5;

function grounds({ subject }: Finding, assessment: Assessment): string {
  const { verdict, allowListed, isPartial, facts } = assessment;
  const { vulnerability, engines, registration: { createdAt } = {} } = facts;
  if (vulnerability) {
    const { name, score, isExploited } = vulnerability;
    return joined([name, score && `CVSS ${score}`, isExploited && 'exploited in the wild'], ', ');
  }
  const named = currentLabels(assessment).slice(0, MOST_LABELS).join(', ');
  const reasons = [
    facts.tlp,
    facts.detail,
    allowListed && 'allow-listed by the service',
    named &&
      (contraryLabels(assessment).length
        ? `yet labelled ${named}`
        : verdict === 'unknown'
          ? `no verdict, labelled ${named}`
          : named),
    engines && `${engines.flagged} of ${engines.total} engines flag it`,
    createdAt && isNewDomain(createdAt) && `registered ${dayOf(createdAt)}`,
    isPartial && 'partial analysis',
    verdict === 'benign' &&
      sharedService(subject.value, assessment) &&
      'a shared service, whose content may still be unsafe',
  ];
  return joined(reasons, ', ') || (verdict === 'unknown' ? 'no intelligence' : 'no reason given');
}

/** `isAlone` says that the row has no other answer, and `isOnly` that its source has none. */
type Company = { isAlone: boolean; isOnly: boolean };

function answerWords(finding: Finding, assessment: Assessment, { isAlone, isOnly }: Company): string {
  const { topic, relation, further } = finding;
  if (assessment.hasNoReport)
    return further ? `no report${relation === 'host' ? ' on its host' : ''}` : 'the service has no report';
  if (topic === 'compromise') {
    if (!isThreat(assessment.verdict)) return 'contact is no sign of compromise';
    return joined(['contact suggests compromise', currentLabels(assessment).join(', ')], ': ');
  }
  const run = topic === 'sandbox-run' && `run in ${assessment.facts.sandbox?.name ?? 'a sandbox'}`;
  const isAboutUrl = finding.subject.type === 'url';
  const about = run || (isAboutUrl ? 'URL' : relation === 'host' ? 'host' : isOnly ? '' : 'reputation');
  const verdict = joined([about, STATE_WORDS[assessment.verdict].toLowerCase()], ' ');
  return joined([(about || !isAlone) && verdict, grounds(finding, assessment)], about ? ': ' : ', ');
}

/** Context leads with its name, such as “Tor exit”, since a table shows only the first words. */
function listedWords(listed: Listed): string {
  const { isContext, range } = listed.listing;
  const labels = listed.assessment.labels.slice(0, MOST_LABELS).map(({ text }) => text);
  const said =
    isContext && labels.length
      ? [...labels, scopeWords(listed, range).replace(/^./, (first) => first.toLowerCase())]
      : [listingWords(listed), ...labels];
  const named = labels.includes(listed.listing.origin) ? { ...listed.listing, origin: '' } : listed.listing;
  return `${joined([...said, ...linkWords(listed)], ', ')} (${datedWords({ ...listed, listing: named })})`;
}

function findingWords(finding: Finding, company: Company): string {
  const { outcome } = finding;
  const assessment = assessmentOf(finding);
  const known = assessment && answerWords(finding, assessment, company);
  switch (outcome.state) {
    case 'withheld':
      return `internal: ${GUARD_WORDS[outcome.rule]}`;
    case 'analysing':
      return joined([isThreat(assessment?.verdict) && known, 'the service is analysing it'], '; ');
    case 'failed':
      return joined([known, problemCause(outcome.problem)], '; ');
    default:
      return known ?? '';
  }
}

/** Beside its verdict, as in a table, the reason for a URL does not repeat that the verdict is the host's. */
export function reasonOf(indicator: Indicator, findings: readonly Finding[], isBesideVerdict = false): string {
  const wrapper = hiddenBy(indicator);
  const listings = listingsIn(findings);
  const hasOthers = findings.some(({ further }) => further);
  const said = remoteFindings(findings).filter(
    (finding) =>
      finding.sourceName &&
      (assessmentOf(finding) ||
        !(finding.outcome.state === 'held' || (hasOthers && problemOf(finding)?.kind === 'no-key'))),
  );
  const isHostOnly = said.some(reportOf) && said.every(({ relation }) => relation === 'host');
  const namesSources = hasOthers || hasSeveralSources(findings);
  const isAlone = said.length + listings.length === 1;
  const isPlain = isBesideVerdict && isAlone && said.every((each) => isThreat(assessmentOf(each)?.verdict));
  const statements = (hasOthers ? worstReportsFirst(said) : said).map((finding) =>
    joined(
      [
        isImported(finding)
          ? `${finding.sourceName} on ${dayOf(assessmentOf(finding)?.checkedAt ?? 0)}, imported`
          : namesSources && finding.outcome.state !== 'withheld' && finding.sourceName,
        findingWords(isPlain ? { ...finding, relation: 'exact' } : finding, {
          isAlone,
          isOnly: hasOthers ? said.every((each) => each === finding || each.source !== finding.source) : isAlone,
        }),
      ],
      ': ',
    ),
  );
  const reason = joined(
    [
      wrapper && `destination hidden by ${wrapper}`,
      ...notesIn(findings)
        .slice(0, MOST_LISTINGS)
        .map((noted) => noteLine(noted, isCleared(findings, Date.now()))),
      ...listings.slice(0, MOST_LISTINGS).map(listedWords),
      ...new Set(statements),
      isHostOnly && 'URL not scanned',
    ],
    '; ',
  );
  if (reason) return reason.charAt(0).toUpperCase() + reason.slice(1);
  return findings.some(noteOf) ? 'See the full report' : 'Not looked up';
}

/** `failures` add to the reason, and do not change the verdict. */
export function lineOf(
  { indicator, count, sources, note, link }: Entry,
  findings: readonly Finding[],
  failures: readonly Finding[] = [],
): Line {
  const lead = headline(findings, Date.now());
  return {
    indicator,
    headline: lead,
    verdict: headlineWords(lead) + (qualifierWords(lead) && ` (${qualifierWords(lead)})`),
    reason: reasonOf(indicator, [...findings, ...failures]),
    labels: [...new Set(findings.flatMap((finding) => assessmentOf(finding) ?? []).flatMap(rawLabels))],
    checkedAt: timeOfCheck(findings),
    isInternal: findings.some(({ outcome }) => outcome.state === 'withheld'),
    ...evidenceOf(findings),
    ...contextOf(findings),
    link,
    count,
    sources,
    note,
  };
}

/** No source knows the user's own domains, so without this a new look-alike would read as a plain Unknown. */
export const asLookAlike = (line: Line): Line => ({
  ...line,
  reason: `Looks like one of our own domains. ${line.reason}`,
});
