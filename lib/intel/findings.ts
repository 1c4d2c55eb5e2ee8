import type { Indicator } from '@/lib/finder';
import type { Hit } from '@/lib/platform/settings/feeds';
import type { Problem } from './problem';

export type Verdict = 'malicious' | 'suspicious' | 'unknown' | 'benign';

/** The part of the service that was asked. Each has its own endpoint, place in the plan and quota. */
export const SOURCES = [
  'ip',
  'ip-v1',
  'community-ip',
  'domain',
  'domain-v1',
  'url',
  'file',
  'compromise',
  'vulnerability',
] as const;
export type Source = (typeof SOURCES)[number];

/** Whatever a plan can have or lack, and a day's calls are counted by. */
export type Endpoint = Source | 'report-search' | 'report-search-v2' | 'report' | 'upload';

/** `name` is a malware family, an actor or a campaign: it tells who, not how bad. */
export type LabelKind = 'malicious' | 'suspicious' | 'benign' | 'name' | 'neutral';
export type Label = { text: string; kind: LabelKind; expired: boolean };

/** One item of intelligence behind a verdict. */
export type Evidence = { labels: string[]; confidence?: number; updatedAt?: number; expired: boolean };

export type Facts = {
  network?: { asn?: number; owner?: string; city?: string; country?: string };
  registration?: { createdAt?: number; registrar?: string; owner?: string };
  file?: { name?: string; type?: string; bytes?: number; score?: number };
  engines?: { flagged: number; total: number };
  finalUrl?: string;
  compromise?: { confidence?: string; severity?: string };
  seenInHoneypot?: boolean;
  flaw?: { name?: string; score?: number; grade?: string; isExploited?: boolean; hasProof?: boolean; hasFix?: boolean };
};

export const isNewDomain = (createdAt: number | undefined): boolean =>
  createdAt !== undefined && Date.now() - createdAt < 30 * 86_400_000;

export type Assessment = {
  verdict: Verdict;
  labels: Label[];
  /** The weightiest first. */
  evidence: Evidence[];
  direction?: { inbound?: Verdict; outbound?: Verdict };
  allowListed: boolean;
  /** A quota cut the analysis of our upload short. */
  isPartial?: boolean;
  facts: Facts;
  checkedAt: number;
};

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

/** Why no call was made although the value may leave. */
export type Hold = 'on-request' | 'hover-limit' | 'saving-allowance' | 'allowance-spent' | 'budget-spent';

export type Outcome =
  | { state: 'assessed'; assessment: Assessment }
  | { state: 'no-report'; checkedAt: number }
  | { state: 'analysing'; since: number; lastKnown?: Assessment }
  | { state: 'withheld'; rule: GuardRule }
  | { state: 'held'; hold: Hold; lastKnown?: Assessment }
  | { state: 'not-checked'; problem: Problem; lastKnown?: Assessment };

/** What one source says of an indicator, or of its host. */
export type Finding = {
  source: Source;
  subject: Indicator;
  sandbox?: string;
  relation: 'exact' | 'host';
  outcome: Outcome;
};

export type Headline = {
  /** `rated` is a vulnerability that the service knows. */
  state: Verdict | 'rated' | 'analysing' | 'not-sent' | 'not-checked';
  /** The colour. It is `benign` only when nothing casts doubt on that. */
  tone?: Verdict;
  /** The threat is the host's; the URL itself was not found to be one. */
  ofHost?: boolean;
  /** The threat is that of a parent domain, which a feed lists. */
  ofParent?: boolean;
  /** How grave a vulnerability is. */
  grade?: string;
  qualifier?: 'inbound only' | 'in a feed' | 'last known' | 'disputed' | 'partly checked' | 'exploited';
};

export type Look = { headline: Headline; at: number };

export type SharedService = 'mail' | 'shortener' | 'hosting' | 'cdn';

/** Everything that a card shows. The first finding is the one closest to the indicator. */
export type Answer = {
  indicator: Indicator;
  findings: Finding[];
  hits?: Hit[];
  /** The host of the service that was asked. */
  service?: string;
  /** About how many of the day's free community reports are left. */
  allowance?: { left: number; of: number };
  shared?: SharedService;
  /** The link wrapper that hides this URL's destination. */
  hiddenBy?: string;
  offersCompromise?: boolean;
  /** The names of the sites that it can be opened in. */
  pivots?: string[];
  /** What it was at the user's last look, if that was something else. */
  was?: Look;
};

/** The assessment to show for an outcome: the current one, or else the last known. */
export function assessmentOf(outcome: Outcome): Assessment | undefined {
  if (outcome.state === 'assessed') return outcome.assessment;
  return 'lastKnown' in outcome ? outcome.lastKnown : undefined;
}
