// What is handed off: one indicator, with its verdict already put into words.
import type { Indicator } from '@/lib/finder';
import type { Headline } from '@/lib/intel/findings';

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
  count: number;
  sources: string[];
  note?: string;
};

/** The CSV's header. Users' scripts rely on it, and intake knows our own export by it, so it only ever grows. */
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
] as const;

/** The JSON export's `format`. Its `indicators` have the CSV's columns as keys. */
export const JSON_FORMAT = 'ioc-loupe-list';
