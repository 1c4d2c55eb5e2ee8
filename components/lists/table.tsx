// A list's rows. Only those near the view are drawn, so 100,000 cost no more than a hundred.
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Icon } from '@/components/ui/icon';
import { timeOfCheck } from '@/components/card/findings';
import { Pill } from '@/components/ui/pill';
import { ago, joined } from '@/components/ui/words';
import { visibleName } from '@/lib/features/files/file';
import { isInternalElsewhere, isTicked } from '@/lib/features/lists/cost';
import { placeIn } from '@/lib/features/lists/export/prose';
import type { Ticks } from '@/lib/features/lists/list';
import { formatIndicator } from '@/lib/finder';
import { imitatedBy } from '@/lib/intel/look-alike';
import { MINUTE_MS } from '@/lib/intel/durations';
import { routeToHash } from '@/lib/platform/messages/routes';
import { contextFor, reasonFor, type Order } from './sort-and-filter';
import { useCaretKept } from './caret';
import { Tick } from './tick';
import type { ListRow } from './use-list';

/** As in the stylesheet. */
const ROW_PX = 44;
/** A short list is drawn whole, so that the browser's own search and print see all of it. */
const DRAWN_WHOLE = 300;
const ROWS_AHEAD = 6;

const COLUMNS = [
  ['verdict', 'Verdict'],
  ['indicator', 'Indicator'],
  ['reason', 'What it is'],
  ['network', 'Network'],
  ['count', 'Found in'],
  ['note', 'Note'],
  ['checked', 'Checked'],
] as const;

type Actions = {
  listName: string;
  ownDomains: readonly string[];
  onTick: (rows: readonly ListRow[], isTicked: boolean) => void;
  noteOf: (row: ListRow) => string;
  onNote: (row: ListRow, note: string) => void;
  /** The user has left the note's field, or pressed Enter in it. */
  onNoteEnd: (row: ListRow) => void;
};

function TableRow({
  rowStatus,
  place,
  ticked,
  listName,
  ownDomains,
  onTick,
  noteOf,
  onNote,
  onNoteEnd,
}: Actions & { rowStatus: ListRow; place: number; ticked: boolean }) {
  const { row, headline, findings } = rowStatus;
  const [text, reason, time] = [formatIndicator(row.indicator), reasonFor(rowStatus), timeOfCheck(findings)];
  const seenIn = (sources: string[]) =>
    joined([
      row.count > 1 && `${row.count.toLocaleString('en')}×`,
      row.isLinkOnly && 'as a link',
      visibleName(sources.join(', ')),
    ]);
  const places = row.sources.map((source) => placeIn(listName, source));
  const imitated = imitatedBy(row.indicator, ownDomains);
  const { network, country } = contextFor(rowStatus);
  const note = noteOf(rowStatus);
  const field = useCaretKept<HTMLInputElement>(note);
  return (
    <tr aria-rowindex={place + 2}>
      <td>
        <Tick label={`Choose ${text}`} ticked={Number(ticked)} of={1} onTick={(is) => onTick([rowStatus], is)} />
      </td>
      <td>
        <Pill headline={headline} />
      </td>
      <td class="mono" title={text}>
        <a class="pivot lines" href={routeToHash({ view: 'lookup', text })} target="_blank">
          {text}
        </a>
      </td>
      <td class={headline.tone && headline.state !== 'unknown' ? undefined : 'muted'} title={reason}>
        <span class="lines">
          {' '}
          {imitated && (
            <strong class="caution" title={imitated}>
              Looks like your domain ·{' '}
            </strong>
          )}
          {isInternalElsewhere(rowStatus) && <strong class="caution">Internal for the list’s author · </strong>}
          {row.isPending && !findings.length ? 'Waiting' : reason}
        </span>{' '}
      </td>
      <td class="muted" title={joined([network, country], ', ')}>
        <span class="lines">{joined([country, network])}</span>
      </td>
      <td class="muted" title={seenIn(row.sources)}>
        <bdi class="lines">{seenIn(places)}</bdi>
      </td>
      <td>
        <input
          aria-label={`Note on ${text}`}
          placeholder="Add a note"
          maxLength={2000}
          ref={field}
          title={note || undefined}
          value={note}
          onInput={(event) => onNote(rowStatus, event.currentTarget.value)}
          onBlur={() => onNoteEnd(rowStatus)}
          onKeyDown={({ key, isComposing }) => key === 'Enter' && !isComposing && onNoteEnd(rowStatus)}
        />
      </td>
      <td class="muted" title={time === undefined ? undefined : new Date(time).toLocaleString()}>
        {time !== undefined && ago(time)}
      </td>
    </tr>
  );
}

type Props = Actions & {
  rows: readonly ListRow[];
  ticks: Ticks;
  tickedRows: number;
  order: Order;
  onOrder: (order: Order) => void;
};

export function Table({ rows, ticks, tickedRows, order, onOrder, ...actions }: Props) {
  const [top, setTop] = useState(0);
  // Draws the table again each minute, so that "just now" does not stay for hours.
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), MINUTE_MS);
    return () => clearInterval(timer);
  }, []);
  const hasNotes = useMemo(() => rows.some(({ row }) => row.note), [rows]);
  const count = rows.length <= DRAWN_WHOLE ? rows.length : Math.ceil(innerHeight / ROW_PX) + 2 * ROWS_AHEAD;
  const from = Math.max(0, Math.min(top - ROWS_AHEAD, rows.length - count));
  const drawn = rows.slice(from, from + count);
  const spacer = (many: number) => many > 0 && <tr aria-hidden="true" style={{ height: `${many * ROW_PX}px` }} />;
  return (
    <div class="scroller" onScroll={(event) => setTop(Math.floor(event.currentTarget.scrollTop / ROW_PX))}>
      <table class={hasNotes ? 'has-notes' : undefined} aria-label="Rows of the list" aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            <td class="tick">
              <Tick
                label="Choose every row shown"
                ticked={tickedRows}
                of={rows.length}
                onTick={(is) => actions.onTick(rows, is)}
              />
            </td>
            {COLUMNS.map(([by, name]) => (
              <th
                key={by}
                class={by}
                aria-sort={order.by !== by ? undefined : order.isReversed ? 'descending' : 'ascending'}
              >
                <button
                  type="button"
                  aria-label={`Sort by ${name}`}
                  onClick={() => onOrder({ by, isReversed: order.by === by && !order.isReversed })}
                >
                  {name} {order.by === by && <Icon name="down" />}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {spacer(from)}
          {drawn.map((rowStatus, at) => (
            <TableRow
              key={rowStatus.key}
              {...{ rowStatus, ...actions }}
              place={from + at}
              ticked={isTicked(rowStatus, ticks)}
            />
          ))}
          {spacer(rows.length - from - drawn.length)}
        </tbody>
      </table>
      {!rows.length && <p class="empty">No row matches.</p>}
    </div>
  );
}
