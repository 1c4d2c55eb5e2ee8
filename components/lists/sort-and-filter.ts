// Which rows the table shows, and in what order.
import { reasonOf, timeOfCheck } from '@/components/card/line';
import { headlineWords } from '@/components/ui/words';
import type { RowStatus } from '@/lib/features/lists/row-status';
import type { IndicatorType } from '@/lib/finder';
import { triageRank } from '@/lib/intel/headline';
import { searchable } from '@/lib/intel/indicator';
import type { Headline } from '@/lib/intel/findings';

export const KINDS = ['Domains', 'IP addresses', 'URLs', 'Hashes', 'CVE ids'] as const;
export type Kind = (typeof KINDS)[number];

const KIND_OF: Record<IndicatorType, Kind> = {
  domain: 'Domains',
  ipv4: 'IP addresses',
  ipv6: 'IP addresses',
  url: 'URLs',
  md5: 'Hashes',
  sha1: 'Hashes',
  sha256: 'Hashes',
  cve: 'CVE ids',
};
export const kindOf = ({ row }: RowStatus): Kind => KIND_OF[row.indicator.type];

export const hasFailed = ({ needs }: RowStatus): boolean =>
  Boolean(needs.lookup?.hasFailed || needs.compromise?.hasFailed || needs.scan?.hasFailed);

export type Filter = { text: string; verdict?: Headline['state'] | 'failed'; kind?: Kind };
/** The note that is being typed, as it was before. Its row must not move or vanish under the user's hands. */
export type HeldNote = { key: string; note?: string };
export type Order = { by: keyof typeof SORT_KEYS; isReversed: boolean };

/** Rows are replaced and never changed, so what is worked out for one holds for as long as it lives. */
function once<Value>(make: (rowStatus: RowStatus) => Value): (rowStatus: RowStatus) => Value {
  const made = new WeakMap<RowStatus, Value>();
  return (rowStatus) => {
    if (!made.has(rowStatus)) made.set(rowStatus, make(rowStatus));
    return made.get(rowStatus) as Value;
  };
}

export const reasonFor = once(({ row, findings }) => reasonOf(row.indicator, findings, row.hits));

const noteOf = ({ key, row }: RowStatus, held?: HeldNote) => (key === held?.key ? held.note : row.note);

const SORT_KEYS = {
  verdict: ({ headline }: RowStatus) => triageRank(headline),
  // Padded, so that 192.0.2.9 comes before 192.0.2.10.
  indicator: once(({ key, row: { indicator } }) =>
    indicator.type === 'ipv4' ? key.replace(/\d+/g, (part) => part.padStart(5, '0')) : key,
  ),
  reason: reasonFor,
  count: ({ row }: RowStatus) => -row.count,
  note: (rowStatus: RowStatus, held?: HeldNote) => noteOf(rowStatus, held) || '\uffff',
  checked: ({ findings }: RowStatus) => -(timeOfCheck(findings) ?? 0),
};

export function sorted<Row extends RowStatus>(rows: readonly Row[], { by, isReversed }: Order, held?: HeldNote): Row[] {
  const keyed = rows.map((row) => ({ row, key: SORT_KEYS[by](row, held) }));
  const sign = isReversed ? -1 : 1;
  return keyed.toSorted((a, b) => (a.key < b.key ? -sign : a.key > b.key ? sign : 0)).map(({ row }) => row);
}

function mentions(rowStatus: RowStatus, wanted: string, held?: HeldNote): boolean {
  const { key, row, findings, headline } = rowStatus;
  const has = (text = '') => text.toLowerCase().includes(wanted);
  if (has(key.replace(' ', ':')) || has(noteOf(rowStatus, held)) || row.sources.some((source) => has(source)))
    return true;
  return Boolean(findings.length || row.hits) && (has(headlineWords(headline)) || has(reasonFor(rowStatus)));
}

export function filtered<Row extends RowStatus>(rows: Row[], { text, verdict, kind }: Filter, held?: HeldNote): Row[] {
  const wanted = searchable(text);
  if (!wanted && !verdict && !kind) return rows;
  return rows.filter(
    (row) =>
      (!verdict || (verdict === 'failed' ? hasFailed(row) : row.headline.state === verdict)) &&
      (!kind || kindOf(row) === kind) &&
      (!wanted || mentions(row, wanted, held)),
  );
}
