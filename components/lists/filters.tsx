import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { STATE_WORDS } from '@/components/ui/words';
import { KIND_NAMES, KINDS } from '@/lib/intel/indicator-types';
import { LIST_ORDER } from '@/lib/intel/headline';
import { hasFailed, kindOfRow, type Filter } from './sort-and-filter';
import type { ListRow } from './use-list';

const VERDICTS = [...LIST_ORDER, 'failed'] as const;

function tally(rowStatuses: readonly ListRow[]): Map<string, number> {
  const counts = new Map<string, number>();
  const count = (name: string) => counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const rowStatus of rowStatuses) {
    count(rowStatus.headline.state);
    count(kindOfRow(rowStatus));
    if (hasFailed(rowStatus)) count('failed');
  }
  return counts;
}

type Props = {
  rowStatuses: readonly ListRow[];
  filter: Filter;
  onFilter: (filter: Filter) => void;
  children: ComponentChildren;
};

export function Filters({ rowStatuses, filter, onFilter, children }: Props) {
  const counts = useMemo(() => tally(rowStatuses), [rowStatuses]);
  const option = (value: string, name: string) =>
    (counts.has(value) || value === filter.verdict || value === filter.kind) && (
      <option key={value} value={value}>
        {name} ({(counts.get(value) ?? 0).toLocaleString('en')})
      </option>
    );
  return (
    <div class="line filters">
      <input
        type="search"
        aria-label="Search the list"
        placeholder="Search"
        value={filter.text}
        onInput={(event) => onFilter({ ...filter, text: event.currentTarget.value })}
      />
      <select
        aria-label="Verdict"
        value={filter.verdict ?? ''}
        onChange={({ currentTarget }) =>
          onFilter({ ...filter, verdict: VERDICTS.find((each) => each === currentTarget.value) })
        }
      >
        <option value="">Any verdict</option>
        {VERDICTS.map((each) => option(each, each === 'failed' ? 'Failed' : STATE_WORDS[each]))}
      </select>
      <select
        aria-label="Type"
        value={filter.kind ?? ''}
        onChange={({ currentTarget }) =>
          onFilter({ ...filter, kind: KINDS.find((each) => each === currentTarget.value) })
        }
      >
        <option value="">Any type</option>
        {KINDS.map((each) => option(each, KIND_NAMES[each]))}
      </select>
      {children}
    </div>
  );
}
