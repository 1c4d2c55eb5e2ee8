// The model: a source is asked a question, its outcome makes a finding, and all findings on a value make one headline.
import type { z } from 'zod';
import { formatIndicator, type Indicator } from '@/lib/finder';
import { DAY_MS } from './durations';
import type { Problem } from './problem';
import type * as schemas from './schemas';

export type Verdict = z.output<typeof schemas.verdictSchema>;
/**
 * When a label is shown, `text` is put into plain words, and `raw` keeps the source's own. `raw` and `meaning` are never
 * stored.
 */
export type Label = z.output<typeof schemas.labelSchema> & { raw?: string; meaning?: string };
export type Reason = z.output<typeof schemas.reasonSchema>;
export type Listing = z.output<typeof schemas.listingSchema>;
export type Facts = z.output<typeof schemas.factsSchema>;
export type TeamNote = NonNullable<Facts['note']>;
export type SharedService = NonNullable<Facts['sharedService']>;
export type Assessment = Omit<z.output<typeof schemas.assessmentSchema>, 'labels'> & { labels: Label[] };
export type Question = z.output<typeof schemas.questionSchema>;
export type Topic = Question['topic'];
export type Evidence = z.output<typeof schemas.evidenceSchema>;

/** Why the guard keeps a value on this machine. */
export type GuardRule =
  | 'private'
  | 'loopback'
  | 'link-local'
  | 'carrier-nat'
  | 'unique-local'
  | 'multicast'
  | 'reserved'
  | 'internal-name'
  | 'own-domain'
  | 'own-network';

/** Why no call was made although the value may leave. With `asking`, the call is still under way. */
export type Hold = 'on-request' | 'asking' | 'hover-limit' | 'saving-allowance' | 'allowance-spent' | 'budget-spent';

export type Failed = { state: 'failed'; problem: Problem };

/** The ways in which a call can end without an answer. */
export type Unanswered = Failed | { state: 'withheld'; rule: GuardRule } | { state: 'held'; hold: Hold };

export type Outcome =
  /** Without `currentUntil`, the answer has no end of its own. */
  | { state: 'assessed'; assessment: Assessment; currentUntil?: number }
  | ((Unanswered | { state: 'analysing'; since: number }) & { lastKnown?: Assessment });

/** What one source says of an indicator, of its host or of a parent domain. */
export type Finding = Question & {
  sourceName: string;
  canSayBenign: boolean;
  outcome: Outcome;
  /** For a source that gives a second opinion. The text of one that `isTeams` is shown only on Console sites. */
  further?: { onHover: boolean; isTeams?: boolean };
};

/** A source that could be asked, and has not been. */
export type SourceName = { id: string; name: string };

export type Headline = {
  /** `rated` is a vulnerability that a source knows. */
  state: Verdict | 'cleared' | 'rated' | 'analysing' | 'not-sent' | 'not-checked';
  /** The colour. It is `benign` only when nothing casts doubt on that. */
  tone?: Verdict | 'cleared';
  /** The threat is the host's. The URL itself was not found to be one. */
  ofHost?: boolean;
  /** The threat is that of a parent domain, which a feed lists. */
  ofParent?: boolean;
  /** How severe a vulnerability is. */
  grade?: string;
  qualifier?: 'inbound-only' | 'listed' | 'last-known' | 'disputed' | 'partly-checked' | 'exploited';
  /** It rests only on a colleague's export. */
  isImported?: boolean;
};

/** A headline that the user saw, and when. */
export type Look = { headline: Headline; at: number };

/** Everything that a card shows. */
export type Answer = {
  indicator: Indicator;
  findings: Finding[];
  /** The hosts of the services that are asked. */
  service?: string;
  /** What the sources add in their own words, such as how much of a free allowance is left. */
  remarks?: string[];
  offersCompromise?: boolean;
  /** There is no key, but there are lists or feeds that the value was matched against. */
  hasOnlyLists?: boolean;
  offers?: SourceName[];
  /** The sources that could be told the whole URL. */
  urlTakers?: SourceName[];
  /** Some sources have yet to answer. A lookup with this ticket waits for the next of them. */
  ticket?: string;
  /** The names of the sites that it can be opened in. */
  pivots?: string[];
  /** The Unicode spelling of a punycode host. */
  unicodeName?: string;
  /** The own domain that its host looks like. A page gets this only on a Console site. */
  looksLike?: string;
  /** The address of the Console page that it was looked up on, for a ticket. */
  link?: string;
  /** What the user has written about it in lists. A page gets these only on a Console site. */
  listNotes?: { list: string; text: string }[];
  /** What it was at the user's last look, if that was something else. */
  was?: Look;
};

export const NOT_ASKED = { state: 'held', hold: 'on-request' } as const;

export const failed = (problem: Problem): Failed => ({ state: 'failed', problem });

export const noReport = (checkedAt: number): Assessment => ({
  verdict: 'unknown',
  hasNoReport: true,
  labels: [],
  reasons: [],
  allowListed: false,
  facts: {},
  checkedAt,
});

/** Equal for two questions that one call would answer. */
export const questionId = ({ source, topic, subject, variant }: Omit<Question, 'relation'>): string =>
  `${source} ${topic} ${formatIndicator(subject)}${variant ? ` ${variant}` : ''}`;

/** The latest answer of a finding, whether it is current or only the last known. */
export const assessmentOf = ({ outcome }: { outcome: Outcome }): Assessment | undefined =>
  outcome.state === 'assessed' ? outcome.assessment : outcome.lastKnown;

/** Like `assessmentOf`, but without an answer that only says that the source has nothing. */
export function reportOf(finding: { outcome: Outcome }): Assessment | undefined {
  const assessment = assessmentOf(finding);
  return assessment?.hasNoReport ? undefined : assessment;
}

export const listingOf = (finding: Finding): Listing | undefined => assessmentOf(finding)?.facts.listing;

export const noteOf = (finding: Finding): TeamNote | undefined => assessmentOf(finding)?.facts.note;

export const problemOf = ({ outcome }: { outcome: Outcome }): Problem | undefined =>
  outcome.state === 'failed' ? outcome.problem : undefined;

/** A missing key comes last, because another source may have a problem that the user can mend. */
export const leadingProblem = (problems: readonly Problem[]): Problem | undefined =>
  problems.find(({ kind }) => kind !== 'no-key') ?? problems[0];

/** The problem that has left a value with no answer. One source's trouble is none while another answers. */
export function commonProblem(findings: readonly Finding[]): Problem | undefined {
  const answering = findings.filter((each) => each.outcome.state === 'assessed' && !listingOf(each));
  const problems = findings
    .filter(({ source }) => answering.every((each) => each.source === source))
    .flatMap((finding) => problemOf(finding) ?? []);
  return leadingProblem(problems);
}

export const isCurrent = ({ outcome }: Finding, now: number): boolean =>
  outcome.state === 'assessed' && now < (outcome.currentUntil ?? Infinity);

export const isNewDomain = (createdAt: number | undefined): boolean =>
  createdAt !== undefined && Date.now() - createdAt < 30 * DAY_MS;

/** Sources spell one label in several ways (`Brute Force`, `bruteforce`). This is the same for all of them. */
export const labelKey = (label: string): string => label.toLowerCase().replace(/[\s_-]+/g, '');
