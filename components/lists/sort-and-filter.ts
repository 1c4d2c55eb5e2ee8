// Which rows the table shows, and in what order.
import { timeOfCheck } from '@/components/card/findings';
import { reasonOf } from '@/components/card/line';
import { contextOf } from '@/components/card/statements';
import { headlineWords, joined } from '@/components/ui/words';
import { kindOf, type Kind } from '@/lib/intel/indicator-types';
import { triageRank } from '@/lib/intel/headline';
import { searchable } from '@/lib/intel/indicator';
import { assessmentOf, type Headline } from '@/lib/intel/findings';
import type { ListRow } from './use-list';

export const kindOfRow = ({ row }: ListRow): Kind => kindOf(row.indicator);

export const hasFailed = ({ needs }: ListRow): boolean => needs.some((need) => need.hasFailed);

export type Filter = { text: string; verdict?: Headline['state'] | 'failed'; kind?: Kind };
/** The note that is being typed, as it was before. Its row must not move or vanish under the user's hands. */
export type HeldNote = { key: string; note?: string };
export type Order = { by: keyof typeof SORT_KEYS; isReversed: boolean };

/** Rows are replaced and never changed, so what is worked out for one holds for as long as it lives. */
function once<Value>(make: (rowStatus: ListRow) => Value): (rowStatus: ListRow) => Value {
  const made = new WeakMap<ListRow, Value>();
  return (rowStatus) => {
    if (!made.has(rowStatus)) made.set(rowStatus, make(rowStatus));
    return made.get(rowStatus) as Value;
  };
}

export const reasonFor = once(({ row, findings, failures = [] }) =>
  reasonOf(row.indicator, [...findings, ...failures], true),
);

export const contextFor = once(({ findings }) => contextOf(findings));

/** The reason names only the first few labels. */
const labelsOf = once(({ findings }) =>
  findings.flatMap((each) => assessmentOf(each)?.labels.map(({ text }) => text) ?? []).join('\n'),
);

const networkOf = (rowStatus: ListRow): string =>
  joined([contextFor(rowStatus).network, contextFor(rowStatus).country], ' ');

const noteOf = ({ key, row }: ListRow, held?: HeldNote) => (key === held?.key ? held.note : row.note);

const SORT_KEYS = {
  verdict: ({ headline }: ListRow) => triageRank(headline),
  // Padded, so that 192.0.2.9 comes before 192.0.2.10.
  indicator: once(({ key, row: { indicator } }) =>
    indicator.type === 'ipv4' ? key.replace(/\d+/g, (part) => part.padStart(5, '0')) : key,
  ),
  reason: reasonFor,
  network: (rowStatus: ListRow) => networkOf(rowStatus) || '\uffff',
  count: ({ row }: ListRow) => -row.count,
  note: (rowStatus: ListRow, held?: HeldNote) => noteOf(rowStatus, held) || '\uffff',
  checked: ({ findings }: ListRow) => -(timeOfCheck(findings) ?? 0),
};

export function sorted<Row extends ListRow>(rows: readonly Row[], { by, isReversed }: Order, held?: HeldNote): Row[] {
  const keyed = rows.map((row) => ({ row, key: SORT_KEYS[by](row, held) }));
  const sign = isReversed ? -1 : 1;
  return keyed.toSorted((a, b) => (a.key < b.key ? -sign : a.key > b.key ? sign : 0)).map(({ row }) => row);
}

function mentions(rowStatus: ListRow, wanted: string, held?: HeldNote): boolean {
  const { key, row, findings, failures, headline } = rowStatus;
  const has = (text = '') => text.toLowerCase().includes(wanted);
  if (has(key.replace(' ', ':')) || has(noteOf(rowStatus, held)) || row.sources.some((source) => has(source)))
    return true;
  return (
    Boolean(findings.length || failures) &&
    [headlineWords(headline), reasonFor(rowStatus), labelsOf(rowStatus), networkOf(rowStatus)].some((text) => has(text))
  );
}

export function filtered<Row extends ListRow>(rows: Row[], { text, verdict, kind }: Filter, held?: HeldNote): Row[] {
  const wanted = searchable(text);
  if (!wanted && !verdict && !kind) return rows;
  return rows.filter(
    (row) =>
      (!verdict || (verdict === 'failed' ? hasFailed(row) : row.headline.state === verdict)) &&
      (!kind || kindOfRow(row) === kind) &&
      (!wanted || mentions(row, wanted, held)),
  );
}
