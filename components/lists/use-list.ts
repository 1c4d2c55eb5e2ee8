// Follows lists on disk. Only the blocks of rows that have changed are read again.
import { useMemo, useReducer, useRef, useState } from 'preact/hooks';
import type { Change } from '@/lib/features/lists/changes';
import { tidyLists } from '@/lib/features/lists/editing';
import type { List, Ticks } from '@/lib/features/lists/list';
import { openLog } from '@/lib/features/lists/change-log';
import type { RowStatus } from '@/lib/features/lists/row-status';
import type { Headline } from '@/lib/intel/findings';
import { headline } from '@/lib/intel/headline';
import { gatheringId, onListsChange, readList, readLists, readTicks } from '@/lib/features/lists/store';
import type { Notice } from '@/lib/platform/messages/commands';
import { onNotice } from '@/lib/platform/messages/listen';
import { messageOf, send } from '@/lib/platform/messages/send';
import { throttled, useWatching } from './use-watching';
import { Outbox } from './outbox';

/** Reading a long list again takes a moment, so it waits for a pause in the typing of a note. */
const TYPING_REST_MS = 400;
const FEW_BLOCKS = 4;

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

export type ListRow = RowStatus & { block: number; headline: Headline };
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

export function useList(id: string): Loaded & { marks: Marks } {
  const [state, setState] = useState<Loaded>({});
  const [ticks, setTicks] = useState<Ticks>(new Map());
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const outbox = useMemo(() => new Outbox(id), [id]);
  const typedAt = useRef(-Infinity);

  useWatching(
    (signal) => {
      const blocks: { revision: number; digest: string; rows: ListRow[] }[] = [];
      let rowStatuses: ListRow[] = [];
      let ticksRevision: number | undefined = -1;
      /** A verdict has come, changed or expired somewhere, so any block may have changed. */
      let isOutdated = false;

      /** Says whether the block's rows have changed. */
      async function readBlock(block: number, revision: number): Promise<boolean> {
        const before = blocks[block];
        const { digest, rows } = await send({ type: 'list-rows', id, block, digest: before?.digest });
        const now = Date.now();
        const shown = rows?.map((row) => Object.assign(row, { block, headline: headline(row.findings, now) }));
        blocks[block] = { revision, digest, rows: shown ?? before?.rows ?? [] };
        return rows !== undefined;
      }

      async function read(): Promise<void> {
        const applied = await outbox.apply();
        const list = await readList(id);
        const revisions = [...(list?.revisions.entries() ?? [])];
        // A run announces a verdict twice a second. A long list shows the run's own answers, and the rest at its end.
        const readsAll = isOutdated && (list?.run?.state !== 'running' || revisions.length <= FEW_BLOCKS);
        if (readsAll) isOutdated = false;
        const wanted = revisions.filter(([block, revision]) => readsAll || blocks[block]?.revision !== revision);
        let hasChanged = false;
        for (let at = 0; at < wanted.length && !signal.aborted; at += FEW_BLOCKS) {
          const changes = await Promise.all(wanted.slice(at, at + FEW_BLOCKS).map((each) => readBlock(...each)));
          hasChanged ||= changes.includes(true);
        }
        const hasNewTicks = list?.ticksRevision !== ticksRevision || applied.some(({ kind }) => kind === 'ticks');
        const stored = hasNewTicks ? await readTicks(id) : undefined;
        if (signal.aborted) return;
        if (hasChanged) rowStatuses = blocks.flatMap((block) => block.rows);
        ticksRevision = list?.ticksRevision;
        outbox.forget(applied);
        const next = stored && withChanges(stored, outbox.pending);
        if (next) setTicks((shown) => (areEqual(shown, next) ? shown : next));
        setState({ list, rowStatuses, isGone: !list });
      }
      /** The worker may have been stopped in the middle of a request, so a read that fails is made once more. */
      const readOrFail = () =>
        read()
          .catch(() => ((isOutdated = true), read()))
          .catch((error) => setState({ error: messageOf(error) }));
      const readSoon = throttled(readOrFail, signal);
      let timer: ReturnType<typeof setTimeout> | undefined;
      function load(): void {
        const wait = typedAt.current + TYPING_REST_MS - performance.now();
        clearTimeout(timer);
        if (wait > 0) timer = setTimeout(load, wait);
        else readSoon();
      }
      function onChange(what: Notice['what']): void {
        if (what !== 'verdicts' && what !== 'settings') return;
        isOutdated = true;
        load();
      }
      load();
      return [onListsChange(load), onNotice(onChange)];
    },
    [id],
  );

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
