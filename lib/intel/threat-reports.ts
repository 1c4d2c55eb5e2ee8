import type { Section } from './report';
import type { Failed, GuardRule } from './findings';

export const LIST_FILTERS = [
  'type',
  'severity',
  'category',
  'actor',
  'region',
  'regionCode',
  'industry',
  'org',
  'product',
  'orgIndustry',
  'orgRegion',
] as const;
export const FLAG_FILTERS = ['hasIndicators', 'hasCves', 'hasRules', 'labOnly'] as const;
/** `from` and `to` are days in UTC, as `2031-01-31`, and both count. */
export const TEXT_FILTERS = ['query', 'from', 'to', 'cursor'] as const;

export type ListFilter = (typeof LIST_FILTERS)[number];
export type FlagFilter = (typeof FLAG_FILTERS)[number];
type TextFilter = (typeof TEXT_FILTERS)[number];

export type Search = Partial<Record<ListFilter, string[]> & Record<FlagFilter, true> & Record<TextFilter, string>>;

export const PAGE_SIZE = 20;

export type ReportHead = {
  id?: string;
  title: string;
  summary?: string;
  severity?: string;
  source?: string;
  publishedAt?: number;
  /** Threat types, actors, families and tools. */
  tags: string[];
  /** Organisations, products, industries and regions. */
  targets: string[];
};

export type ReportPage = { reports: ReportHead[]; total?: number; nextCursor?: string };
export type ThreatReport = ReportHead & { sections: Section[]; indicators: string[]; raw: string };

type Refused =
  | { state: 'withheld'; rule: GuardRule; text: string }
  /** These words only look like internal hosts, so the user may search for them anyway. */
  | { state: 'unsure'; words: string[] }
  | Failed;

export type SearchOutcome =
  /** `query` is what was sent of the keywords, and `unapplied` the filters that the older list does not have. */
  (ReportPage & { state: 'found'; query?: string; unapplied: ListFilter[]; service: string }) | Refused;

export type ReportOutcome = { state: 'found'; report: ThreatReport; service: string } | { state: 'missing' } | Refused;

const isDay = (day: string) => /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day);

/** What is wrong with a search, in words for whoever typed it. */
export function faultIn({ from, to, regionCode = [], orgRegion = [] }: Search): string | undefined {
  const day = [from, to].find((each) => each !== undefined && !isDay(each));
  if (day !== undefined) return `“${day}” is not a date such as 2031-01-31.`;
  if (from && to && from > to) return 'The first day of publication is after the last.';
  const code = [...regionCode, ...orgRegion].find((each) => !/^[a-z]{2}$/i.test(each));
  return code === undefined ? undefined : `“${code}” is not a two-letter country code such as FR.`;
}

/** An id goes into a request's path, so nothing that could lead elsewhere is one. */
export const isReportId = (id: string): boolean => /^[\w-]{1,64}$/.test(id) && id !== 'list';
