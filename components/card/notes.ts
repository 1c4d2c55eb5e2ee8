// The sentences on a card: what was not done, why not, and what a verdict does not say.
import { contraryLabels } from '@/lib/intel/headline';
import { hiddenBy, hostOf, isHash } from '@/lib/intel/indicator';
import { sharedService } from '@/lib/intel/shared-services';
import { assessmentOf, listingOf, problemOf, reportOf } from '@/lib/intel/findings';
import type { Answer, Finding, GuardRule, Hold, SharedService } from '@/lib/intel/findings';
import { otherHalf } from '@/lib/platform/messages/card-content';
import type { Subject } from '@/lib/platform/messages/shapes';
import { problemWords } from '@/components/ui/problem-words';
import { ago, headlineWords } from '@/components/ui/words';
import { hasSeveralSources, isExtraOutsidePlan, remoteFindings } from './findings';

/** A `detail` is shown only under “More”. */
export type Note = { text: string; weight: 'warning' | 'plain' | 'detail' };

export const GUARD_WORDS: Record<GuardRule, string> = {
  private: 'a private address',
  loopback: 'a loopback address',
  'link-local': 'a link-local address',
  'carrier-nat': 'a carrier-grade NAT address',
  'unique-local': 'a unique-local address',
  multicast: 'a multicast address',
  reserved: 'a reserved address',
  'internal-name': 'a name outside the public DNS',
  'own-domain': 'in one of your own domains',
  'own-network': 'in one of your own networks',
};

const HOLD_WORDS: Record<Exclude<Hold, 'asking'>, string> = {
  'on-request': 'Nothing was sent. Look it up to get a current verdict.',
  'hover-limit': 'You pointed at many values in the last minute, so this one waits for a click.',
  'saving-allowance': 'The rest of today’s free lookups are saved for clicks.',
  'allowance-spent': 'All of today’s free lookups are spent. Try again tomorrow.',
  'budget-spent': 'Today’s budget for automatic checks is spent.',
};

const SHARED_WORDS: Record<SharedService, string> = {
  mail: 'a mail provider',
  shortener: 'a link shortener',
  hosting: 'a hosting service',
  cdn: 'a content delivery network',
};

const plain = (text: string): Note => ({ text, weight: 'plain' });
const detail = (text: string): Note => ({ text, weight: 'detail' });
const warning = (text: string): Note => ({ text, weight: 'warning' });

export function outcomeNote({ topic, subject, relation, outcome }: Finding): Note | undefined {
  switch (outcome.state) {
    case 'withheld':
      return plain(
        `${relation === 'host' ? 'Its host' : 'This'} is ${GUARD_WORDS[outcome.rule]}, so it stays on this machine.`,
      );
    case 'held':
      return topic === 'url-scan' || outcome.hold === 'asking' ? undefined : plain(HOLD_WORDS[outcome.hold]);
    case 'failed':
      return plain(problemWords(outcome.problem));
    case 'analysing':
      return plain('The service is still analysing it. This card updates by itself.');
    case 'assessed':
      return outcome.assessment.hasNoReport
        ? detail(`The service has no report on this${isHash(subject) ? ' file' : ''}. That does not mean it is safe.`)
        : undefined;
  }
}

function assessmentNotes(finding: Finding): (Note | undefined)[] {
  const assessment = assessmentOf(finding);
  if (!assessment) return [];
  const contrary = contraryLabels(assessment).map(({ text }) => text);
  return [
    contrary.length ? warning(`It is called benign, yet also labelled ${contrary.join(', ')}.`) : undefined,
    assessment.isPartial ? warning('Partial analysis: a quota cut it short.') : undefined,
  ];
}

function sharedServiceIn(findings: readonly Finding[]): SharedService | undefined {
  return findings
    .map((finding) => {
      const assessment = finding.topic === 'reputation' ? reportOf(finding) : undefined;
      return assessment?.verdict === 'benign' ? sharedService(finding.subject.value, assessment) : undefined;
    })
    .find(Boolean);
}

function scopeNotes(
  { indicator, remarks = [], was }: Answer,
  findings: readonly Finding[],
): (Note | false | undefined)[] {
  const verdicts = findings.flatMap((finding) => reportOf(finding)?.verdict ?? []);
  const isHostOnly = verdicts.length > 0 && findings.every(({ relation }) => relation === 'host');
  const [wrapper, shared] = [hiddenBy(indicator), sharedServiceIn(findings)];
  return [
    wrapper !== undefined &&
      plain(`Destination hidden: ${wrapper} wraps this link in a way that cannot be read here. Nothing was sent.`),
    was && warning(`Changed since your last look, ${ago(was.at)}. It was ${headlineWords(was.headline)} then.`),
    shared && warning(`This is ${SHARED_WORDS[shared]} that anyone can use. Its content may still be unsafe.`),
    isHostOnly && detail('Only the host was looked up. A scan sends the whole URL, and the service may visit it.'),
    ...remarks.map(detail),
  ];
}

function lookAlikeNote({ unicodeName, looksLike }: Partial<Answer> = {}): Note | undefined {
  const spelling = unicodeName ? `In Unicode, the name reads ${unicodeName}.` : '';
  if (looksLike) return warning(`Looks like your domain ${looksLike}, but is not. ${spelling}`.trim());
  return spelling ? plain(spelling) : undefined;
}

function linkNote(subject: Subject): Note | undefined {
  const other = otherHalf(subject);
  const host = other && hostOf(other)?.value;
  if (!host) return undefined;
  return warning(
    subject.linkText
      ? `The link’s text names another host, ${host}.`
      : `The link leads to another host, ${host}, and this verdict is not about that.`,
  );
}

/** Beside a question that was asked, “Nothing was sent” would be untrue, so the note names the one that was not. */
function findingNote(finding: Finding, findings: readonly Finding[]): Note | undefined {
  const { topic, relation, outcome, further } = finding;
  if (isExtraOutsidePlan(finding, findings)) return plain('Your plan has no compromise check.');
  // Such a source's own line says that it has no report, or offers to ask it.
  if (further && (outcome.state === 'assessed' || (outcome.state === 'held' && !further.onHover))) return undefined;
  const home = findings.find((each) => each.further?.isTeams);
  if (outcome.state === 'withheld' && home)
    return plain(`This is ${GUARD_WORDS[outcome.rule]}, so only your team’s own server is asked about it.`);
  const isUnasked = outcome.state === 'held' && outcome.hold === 'on-request' && topic !== 'url-scan';
  if (!isUnasked || findings.every((each) => each.outcome.state === 'held')) return outcomeNote(finding);
  const verdict =
    topic === 'sandbox-run'
      ? 'verdict on that run'
      : relation === 'host'
        ? 'verdict on its host'
        : 'verdict on its reputation';
  return plain(
    `There is no current ${topic === 'compromise' ? 'compromise check' : verdict}. Look it up when you want one.`,
  );
}

export function cardNotes(subject: Subject, answer: Answer | undefined): Note[] {
  const findings = remoteFindings(answer?.findings ?? []);
  const namesSources = hasSeveralSources(findings);
  const named = ({ sourceName, outcome }: Finding, note?: Note) =>
    note && sourceName && namesSources && outcome.state !== 'withheld'
      ? { ...note, text: `${sourceName}: ${note.text}` }
      : note;
  // If anyone else can answer, the source's own line is enough to say that there is no key.
  const isKnownHere = answer?.offers || answer?.findings.some((each) => listingOf(each) || each.further);
  const isUnlisted = answer?.hasOnlyLists && !isKnownHere;
  const needsWords = (finding: Finding) => !((isKnownHere || isUnlisted) && problemOf(finding)?.kind === 'no-key');
  const notes = [
    !subject.indicator &&
      plain(
        'The page has cut this value short, so it could get the wrong verdict. Open the record to see the whole value.',
      ),
    lookAlikeNote(answer),
    linkNote(subject),
    isUnlisted && plain('It is in none of your lists. Not listed does not mean safe.'),
    ...findings.filter(needsWords).map((finding) => named(finding, findingNote(finding, findings))),
    ...findings.flatMap((finding) => assessmentNotes(finding).map((note) => named(finding, note))),
    ...(answer ? scopeNotes(answer, findings) : []),
  ].filter((note) => !!note);
  return [...new Map(notes.map((note) => [note.text, note])).values()];
}
