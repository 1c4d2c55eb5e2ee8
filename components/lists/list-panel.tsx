// One list: its cost or progress, its table, and its ways out.
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '@/lib/intel/counted';
import { Failure } from '@/components/ui/failure';
import { Loading } from '@/components/ui/loading';
import { joined } from '@/components/ui/words';
import { visibleName } from '@/lib/features/files/file';
import { isTicked } from '@/lib/features/lists/cost';
import { isUnderWay, LIST_DELETED, type Choice, type List } from '@/lib/features/lists/list';
import { storeChosen } from '@/lib/features/lists/store';
import type { Status } from '@/lib/features/settings/status';
import { messageOf, send } from '@/lib/platform/messages/send';
import { filtered, hasFailed, sorted, type Filter, type HeldNote, type Order } from './sort-and-filter';
import { DecodedTexts } from './decoded-texts';
import { Filters } from './filters';
import { HandOff } from './hand-off';
import { ListHeading, type ListChoices } from './list-heading';
import { Mails } from './mail';
import { Preview } from './preview';
import { Progress, progressWords } from './progress';
import type { Scope } from './scope';
import { Table } from './table';
import { useList, type Marks, type ListRow } from './use-list';

const threatWords = (rowStatuses: readonly ListRow[]) =>
  (['malicious', 'suspicious'] as const).map((state) => {
    const { length } = rowStatuses.filter(({ headline }) => headline.state === state);
    return length > 0 && `${length.toLocaleString('en')} ${state}`;
  });

function failedWords(rowStatuses: readonly ListRow[]): string | false {
  const { length } = rowStatuses.filter(hasFailed);
  return length > 0 && `${length.toLocaleString('en')} failed`;
}

/** State that holds only for as long as what it was about stays the same. After that it is `undefined`. */
function useStateAbout<Value>(about: unknown[]): [Value | undefined, (value?: Value) => void] {
  const period = useMemo(() => ({}), about);
  const [state, setState] = useState<{ period: object; value?: Value }>();
  return [state?.period === period ? state.value : undefined, (value) => setState({ period, value })];
}

/** The worker reads the named rows from the disk. The lock keeps another tab from replacing them before it has. */
const checkRows = (id: string, rows: readonly ListRow[], choice: Choice, most: number) =>
  navigator.locks.request(`check ${id}`, async () => {
    const keys = rows.map(({ key }) => key);
    await storeChosen(id, keys);
    await send({ type: 'check-list', id, choice, most });
  });

/** How the user has set the panel up. It outlasts the reading of more text or files. */
type View = { filter: Filter; order: Order; choice: Choice };

type Props = ListChoices & { status: Status };
type ViewProps = Props & { view: View; onView: (changes: Partial<View>) => void };
type LoadedProps = ViewProps & { list: List; rowStatuses: ListRow[]; marks: Marks };

function Loaded({ list, rowStatuses, marks, status, view, onView, ...listChoices }: LoadedProps) {
  const { id, name, size, run, remarks, mails = [], decoded = [] } = list;
  const { filter, order, choice } = view;
  const { ticks, noteOf, onTick } = marks;
  const [held, setHeld] = useState<HeldNote>();

  const heldForOrder = order.by === 'note' ? held : undefined;
  const heldForFilter = filter.text ? held : undefined;
  const all = useMemo(() => sorted(rowStatuses, order, heldForOrder), [rowStatuses, order, heldForOrder]);
  const shown = useMemo(() => filtered(all, filter, heldForFilter), [all, filter, heldForFilter]);
  const ticked = useMemo(() => shown.filter((each) => isTicked(each, ticks)), [shown, ticks]);
  const rows = { ticked, shown, all };

  // A wider choice of rows was made for one filter and one set of ticks, and must not carry over to another.
  const [scope = 'ticked', onScope] = useStateAbout<Scope>([filter, ticks]);
  const [said, say] = useStateAbout<string>([filter, ticks, size, scope, rows[scope].length, run?.id, run?.state]);
  const [error, setError] = useStateAbout<string>([filter, ticks, size, choice, status.hasKey, run?.id, run?.state]);
  const [isStarting, setStarting] = useStateAbout<boolean>([run?.id]);
  // Once something else has been copied, "Copied" is no longer true.
  useEffect(() => {
    const life = new AbortController();
    for (const type of ['copy', 'cut']) if (said) addEventListener(type, () => say(), { signal: life.signal });
    return () => life.abort();
  }, [said]);

  // Starting and ending a run swap the buttons, and the focus must not go with one.
  const panel = useRef<HTMLElement>(null);
  const hasStarted = useRef(false);
  useEffect(() => {
    if (hasStarted.current && document.activeElement === document.body) panel.current?.focus({ preventScroll: true });
  }, [isStarting, run?.state]);

  async function attempt(work: () => unknown): Promise<void> {
    setError();
    say();
    try {
      await work();
    } catch (failure) {
      setStarting(false);
      setError(messageOf(failure));
    }
  }
  function onCheck(asked: Choice, most: number): void {
    hasStarted.current = true;
    setStarting(true);
    void attempt(() => checkRows(id, ticked, asked, most));
  }
  function onNote(row: ListRow, note: string): void {
    if (held?.key !== row.key) setHeld({ key: row.key, note: row.row.note });
    say();
    marks.onNote(row, note);
  }
  function onNoteEnd(row: ListRow): void {
    if (noteOf(row) !== noteOf(row).trim()) marks.onNote(row, noteOf(row).trim());
    setHeld(undefined);
  }
  return (
    <section ref={panel} class="panel list" aria-label="List" tabIndex={-1}>
      <Mails listId={id} mails={mails} own={status.settings} />
      {decoded.length > 0 && <DecodedTexts texts={decoded} isUnderMail={mails.length > 0} />}
      <div class="stack">
        <ListHeading
          {...{ list, rows, noteOf, attempt, ...listChoices }}
          watchBudget={status.settings.watchBudget}
          onDone={say}
        >
          {all.length > 0 && (
            <HandOff {...{ name, mails, rows, scope, noteOf, onScope }} settings={status.settings} onDone={say} />
          )}
        </ListHeading>
        {run && isUnderWay(list) && (
          <Progress
            run={run}
            status={status}
            onCommand={(command, source) => attempt(() => send({ type: 'command-list', id, command, source }))}
          />
        )}
        {!isUnderWay(list) && all.length > 0 && (
          <Preview
            {...{ shown, ticked, choice, status, onCheck }}
            filteredOut={all.length - shown.length}
            isBusy={Boolean(isStarting)}
            onChoice={(next) => onView({ choice: next })}
          />
        )}
        {remarks.length > 0 && (
          <ul class="muted small remarks">
            {remarks.map((remark) => (
              <li key={remark}>{visibleName(remark)}</li>
            ))}
          </ul>
        )}
        <Failure error={error ?? marks.unsaved} />
        {all.length ? (
          <Filters rowStatuses={rowStatuses} filter={filter} onFilter={(next) => onView({ filter: next })}>
            <span class="muted" role="status">
              {said ??
                joined([
                  shown !== all && `${counted(shown.length, 'row')} shown`,
                  run &&
                    !isUnderWay(list) &&
                    joined([progressWords(run), ...threatWords(rowStatuses), failedWords(rowStatuses)]),
                ])}
            </span>
          </Filters>
        ) : (
          <p class="empty">There is no domain, IP address, URL, hash or CVE id here.</p>
        )}
      </div>
      {all.length > 0 && (
        <Table
          {...{ ticks, order, noteOf, onTick, onNote, onNoteEnd }}
          rows={shown}
          listName={name}
          ownDomains={status.settings.ownDomains}
          tickedRows={ticked.length}
          onOrder={(next) => onView({ order: next })}
        />
      )}
    </section>
  );
}

function StoredList({ id, ...props }: ViewProps & { id: string }) {
  const { list, rowStatuses, marks, isGone, error } = useList(id);

  if (error) return <Failure error={`The list could not be read (${error}).`} />;
  if (isGone)
    return <p class="panel empty">{LIST_DELETED} A draft with no notes is kept for a day after its last change.</p>;
  return list && rowStatuses ? <Loaded {...{ list, rowStatuses, marks, ...props }} /> : <Loading />;
}

export function ListPanel({ isReady, ...props }: Props & { id: string; isReady: boolean }) {
  const [view, setView] = useState<View>({
    filter: { text: '' },
    order: { by: 'verdict', isReversed: false },
    choice: { mode: 'lookup', scans: false },
  });
  const onView = (changes: Partial<View>) => setView((before) => ({ ...before, ...changes }));
  return isReady ? <StoredList {...{ view, onView, ...props }} /> : null;
}
