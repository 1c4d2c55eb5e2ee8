// What is handed off: one indicator, with its verdict already put into words.
import type { Indicator } from '@/lib/finder';
import type { Facts, Headline, Topic, Verdict, Question } from '@/lib/intel/findings';

/** What one source said, and when. */
export type Statement = {
  source: string;
  topic: Topic;
  /** The value that the source spoke of: the indicator, its host or a parent domain. */
  subject: string;
  relation: Question['relation'];
  verdict: Verdict;
  labels: string[];
  confidence?: number;
  isInboundOnly?: boolean;
  vulnerability?: Facts['vulnerability'];
  checkedAt: number;
  isImported?: boolean;
  /** The range that the source spoke of. */
  range?: string;
  /** A note of the team, in words. */
  note?: string;
  isCleared?: boolean;
};

export type Line = {
  indicator: Indicator;
  headline: Headline;
  /** The headline in words, with its qualifier: `Malicious (inbound only)`, `Not checked`. */
  verdict: string;
  reason: string;
  labels: string[];
  /** Missing if it was never answered. */
  checkedAt?: number;
  /** A feed may list an internal value, and then its headline does not say that it is one. */
  isInternal?: boolean;
  statements?: Statement[];
  /** Its number and owner: `AS64500 Example Hosting`. */
  network?: string;
  country?: string;
  registeredAt?: number;
  /** For a URL, what the sources say of its host. */
  hostVerdict?: Verdict;
  /** The kind of service that a source says its host belongs to. */
  sharedService?: Facts['sharedService'];
  /** The page where it was seen. */
  link?: string;
  count: number;
  sources: string[];
  note?: string;
};

/** The CSV's header. Users' scripts rely on it, so it only ever grows. */
export const CSV_COLUMNS = [
  'indicator',
  'type',
  'verdict',
  'reason',
  'labels',
  'checked_at',
  'count',
  'sources',
  'note',
  'findings',
  'network',
  'country',
  'registered_at',
  'link',
] as const;

/** The JSON export's `format`. Its `indicators` have the CSV's columns as keys. */
export const JSON_FORMAT = 'ioc-loupe-list';
