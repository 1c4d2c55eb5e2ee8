// Follows lists on disk. Only the blocks of rows that have changed are read again.
import { useEffect, useMemo, useReducer, useRef, useState } from 'preact/hooks';
import type { Change } from '@/lib/features/lists/changes';
import { tidyLists } from '@/lib/features/lists/editing';
import type { List, Ticks } from '@/lib/features/lists/list';
import { openLog } from '@/lib/features/lists/change-log';
import { rowStatusOf, type RowContext, type RowStatus } from '@/lib/features/lists/row-status';
import { gatheringId, onListsChange, readBlock, readList, readLists, readTicks } from '@/lib/features/lists/store';
import { onNotice } from '@/lib/platform/messages/listen';
import { messageOf, send } from '@/lib/platform/messages/send';
import { throttled, useWatching } from './use-watching';
import { Outbox } from './outbox';

/** Reading a long list again takes a moment, so it waits for a pause in the typing of a note. */
const TYPING_REST_MS = 400;

export function useLists(): { lists?: List[]; gathering?: string } {
  const [state, setState] = useState({});
  useWatching((signal) => {
    const tidied = openLog()
      .then(tidyLists)
      .catch(() => undefined);
    async function read(): Promise<void> {
      await tidied;
      setState({ lists: await readLists().catch(() => []), gathering: await gatheringId().catch(() => undefined) });
    }
    const load = throttled(read, signal);
    load();
    // "Erase everything" is announced only by a notice.
    return [onListsChange(load), onNotice((what) => what === 'verdicts' && load())];
  }, []);
  return state;
}

export type ListRow = RowStatus & { block: number };
type Loaded = { list?: List; rowStatuses?: ListRow[]; isGone?: boolean; error?: string };

/** The user's ticks and notes: those that are stored, with this tab's newest on top. */
export type Marks = {
  ticks: Ticks;
  noteOf: (row: ListRow) => string;
  onTick: (rows: readonly ListRow[], isTicked: boolean) => void;
  onNote: (row: ListRow, note: string) => void;
  /** Why the newest of them are not stored. */
  unsaved?: string;
};

function withChanges(ticks: Ticks, changes: readonly Change[]): Ticks {
  const next = new Map(ticks);
  for (const change of changes)
    if (change.kind === 'ticks') for (const key of change.keys) next.set(key, change.isTicked);
  return next;
}

const areEqual = (a: Ticks, b: Ticks) => a.size === b.size && [...a].every(([key, is]) => b.get(key) === is);

export function useList(id: string, rowContext: RowContext): Loaded & { marks: Marks } {
  const [state, setState] = useState<Loaded>({});
  const [ticks, setTicks] = useState<Ticks>(new Map());
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const outbox = useMemo(() => new Outbox(id), [id]);
  const typedAt = useRef(-Infinity);

  useWatching(
    (signal) => {
      const blocks: { revision: number; rowStatuses: ListRow[] }[] = [];
      let rowStatuses: ListRow[] = [];
      let ticksRevision: number | undefined = -1;
      let isRunning = false;

      async function read(): Promise<void> {
        const applied = await outbox.apply();
        const list = await readList(id);
        let hasChanged = false;
        for (const [block, revision] of list?.revisions.entries() ?? []) {
          if (blocks[block]?.revision === revision || signal.aborted) continue;
          const rows = await readBlock(id, block);
          blocks[block] = {
            revision,
            rowStatuses: rows.map((row) => Object.assign(rowStatusOf(row, rowContext), { block })),
          };
          hasChanged = true;
        }
        const hasNewTicks = list?.ticksRevision !== ticksRevision || applied.some(({ kind }) => kind === 'ticks');
        const stored = hasNewTicks ? await readTicks(id) : undefined;
        if (signal.aborted) return;
        if (hasChanged) rowStatuses = blocks.flatMap((block) => block.rowStatuses);
        isRunning = list?.run?.state === 'running';
        ticksRevision = list?.ticksRevision;
        outbox.forget(applied);
        const next = stored && withChanges(stored, outbox.pending);
        if (next) setTicks((shown) => (areEqual(shown, next) ? shown : next));
        setState({ list, rowStatuses, isGone: !list });
      }
      const fail = (error: unknown) => setState({ error: messageOf(error) });
      const readSoon = throttled(() => read().catch(fail), signal);
      let timer: ReturnType<typeof setTimeout> | undefined;
      function load(): void {
        const wait = typedAt.current + TYPING_REST_MS - performance.now();
        clearTimeout(timer);
        if (wait > 0) timer = setTimeout(load, wait);
        else readSoon();
      }
      // The first rows are shown only once what is cached is in them, or the cost would be too high at first.
      let isSurveyed = false;
      const survey = throttled(async () => {
        await send({ type: 'survey-list', id }).catch(() => undefined);
        isSurveyed = true;
        load();
      }, signal);
      survey();
      return [
        onListsChange(() => isSurveyed && load()),
        onNotice((what) => ['settings', 'verdicts', 'analysis'].includes(what) && !isRunning && survey()),
      ];
    },
    [id, rowContext],
  );
  // Rows that were added by hand may be in the cache too.
  const size = state.list?.size;
  const [first, setFirst] = useState(size);
  useEffect(() => {
    if (first !== undefined && size !== undefined && size > first)
      send({ type: 'survey-list', id }).catch(() => undefined);
    setFirst(size);
  }, [size]);

  function noteOf({ key, row }: ListRow): string {
    const typed = outbox.pending.findLast((change) => change.kind === 'note' && change.key === key);
    return typed?.kind === 'note' ? typed.to : (row.note ?? '');
  }
  function onNote(row: ListRow, to: string): void {
    typedAt.current = performance.now();
    const sent = outbox.send({ kind: 'note', key: row.key, block: row.block, from: noteOf(row), to });
    void sent.then(() => outbox.error && redraw());
    redraw();
  }
  function onTick(rows: readonly ListRow[], isTicked: boolean): void {
    const change: Change = { kind: 'ticks', keys: rows.map(({ key }) => key), isTicked };
    setTicks((shown) => withChanges(shown, [change]));
    // It is applied without waiting for the next read, because a run may be about to send these rows.
    void outbox.send(change);
    void outbox.apply().then(() => outbox.error && redraw());
  }
  return { ...state, marks: { ticks, noteOf, onTick, onNote, unsaved: outbox.error } };
}
