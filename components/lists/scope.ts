// Which rows an action takes, and the words that name them.
import { counted } from '@/lib/intel/counted';
import type { ListRow } from './use-list';

export type Scope = 'ticked' | 'shown' | 'all';

/** `ticked` never holds a row that the filter hides. With no filter, `shown` is the same array as `all`. */
export type Rows = Record<Scope, readonly ListRow[]>;

const isFiltered = ({ shown, all }: Rows) => shown !== all;

export const scopesOf = (rows: Rows): Scope[] => (isFiltered(rows) ? ['ticked', 'shown', 'all'] : ['ticked', 'all']);

export const scopeName = (rows: Rows, scope: Scope): string =>
  ({ ticked: isFiltered(rows) ? 'Ticked rows in this filter' : 'Ticked rows', shown: 'Rows shown', all: 'All rows' })[
    scope
  ];

export function rowWords(rows: Rows, scope: Scope): string {
  const { length } = rows[scope];
  if (scope === 'ticked') return `${counted(length, 'ticked row')}${isFiltered(rows) ? ' in this filter' : ''}`;
  return `${counted(length, 'row')}${scope === 'shown' ? ' shown' : ' (the whole list)'}`;
}
