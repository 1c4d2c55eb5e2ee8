// What the three forms of a ticket share: the words, each on one line, defanged if asked, and not yet escaped.
import type { Verdict } from '@/lib/intel/findings';

export type Row = { verdict: string; tone?: Verdict; indicator: string; reason: string; checked: string; note: string };

/** A single row has no tally. */
export type Ticket = { title: string; tally: string; rows: Row[] };

const DETAILS = [
  ['Reason', 'reason'],
  ['Time of check', 'checked'],
  ['Note', 'note'],
] as const;

/** The columns after the verdict and the indicator, without those that no row fills. */
export const columnsOf = (rows: readonly Row[]) => DETAILS.filter(([, key]) => rows.some((row) => row[key]));

export const detailsOf = (row: Row): string[] => columnsOf([row]).map(([name, key]) => `${name}: ${row[key]}`);

export const headingsOf = (rows: readonly Row[]): string[] => [
  'Verdict',
  'Indicator',
  ...columnsOf(rows).map(([name]) => name),
];
