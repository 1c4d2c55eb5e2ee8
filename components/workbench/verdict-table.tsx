import type { ComponentChildren } from 'preact';
import { Pivot } from '@/components/report/cell';
import { Pill } from '@/components/ui/pill';
import { ago, headlineWords } from '@/components/ui/words';
import { formatIndicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import type { HistoryRow } from '@/lib/lookup/history';

type Props<Row> = { rows: Row[]; lastHeading: string; lastCell: (row: Row) => ComponentChildren };

/** Values with their verdicts and what each was before. The last column is the caller's. */
export function VerdictTable<Row extends Pick<HistoryRow, 'indicator' | 'headline' | 'was'>>({
  rows,
  lastHeading,
  lastCell,
}: Props<Row>) {
  return (
    <table>
      <thead>
        <tr>
          {['Verdict', 'Indicator', 'Change', lastHeading].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row.indicator)}>
            <td class="short">
              <Pill headline={row.headline} />
            </td>
            <td class="mono">
              <Pivot indicator={row.indicator}>{formatIndicator(row.indicator)}</Pivot>
            </td>
            <td class="short">
              {row.was && <strong>{`Was ${headlineWords(row.was.headline)} ${ago(row.was.at)}`}</strong>}
            </td>
            <td class="short muted">{lastCell(row)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
