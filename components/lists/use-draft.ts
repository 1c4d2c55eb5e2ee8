// Stores what is typed and dropped as a draft with an address of its own, and has it read after each change.
import { useReducer, useRef, useState } from 'preact/hooks';
import { applyChanges, type Change, type InputChange } from '@/lib/features/lists/changes';
import type { DraftFile, DraftInput } from '@/lib/features/lists/draft-input';
import { readDraft } from '@/lib/features/lists/drafts';
import { MOST_BYTES } from '@/lib/features/lists/entry';
import { readInput } from '@/lib/features/lists/reading';
import { onListsChange, readDraftInput, readList, storeDraftFile } from '@/lib/features/lists/store';
import { onNotice } from '@/lib/platform/messages/listen';
import { routeToHash } from '@/lib/platform/messages/routes';
import { throttled, useWatching } from './use-watching';
import { Outbox, storageWords } from './outbox';

const TYPING_REST_MS = 250;

/** This tab's side of one list. */
type Session = {
  outbox: Outbox;
  /** What was last read from the disk. It is missing until the first read. */
  stored?: { isDraft: boolean; input?: DraftInput };
  /** The files that were dropped in this tab and are not read yet, by id. */
  dropped: Map<string, File>;
  /** The reading that is planned or under way. */
  reading?: { timer: ReturnType<typeof setTimeout>; life: AbortController };
  /** Why the last reading failed. Only the user's next change tries again. */
  error?: string;
};

const sessionOf = (id: string): Session => ({ outbox: new Outbox(id), dropped: new Map() });

const isInputChange = (change: Change): change is InputChange =>
  change.kind === 'text' || change.kind === 'add-file' || change.kind === 'remove-file';

/** The stored text and files, with this tab's newest changes on top. */
function shownIn(session?: Session): { text: string; files: DraftFile[] } {
  let { text, files }: { text: string; files: DraftFile[] } = session?.stored?.input ?? { text: '', files: [] };
  for (const change of session?.outbox.pending ?? []) {
    if (change.kind === 'text') text = change.to;
    if (change.kind === 'remove-file') files = files.filter(({ id }) => id !== change.id);
    if (change.kind === 'add-file' && !files.some(({ id }) => id === change.id)) files = [...files, change];
  }
  return { text, files };
}

/** Reads the draft after a pause in the typing. That goes on if the user leaves for another view. */
function planReading(session: Session, onEnd: () => void): void {
  const { id } = session.outbox;
  const life = new AbortController();
  async function run(): Promise<void> {
    try {
      // Two tabs on one draft take turns, and the second finds nothing left to read.
      await navigator.locks.request(`draft ${id}`, () =>
        readDraft(id, (input) => readInput(input, life.signal), session.dropped),
      );
    } catch (error) {
      if (!life.signal.aborted) session.error = storageWords(error);
    }
    if (session.reading?.life === life) session.reading = undefined;
    onEnd();
  }
  clearTimeout(session.reading?.timer);
  session.error = undefined;
  session.reading = { life, timer: setTimeout(() => void run(), TYPING_REST_MS) };
}

export type Draft = {
  /** The list that the address names, whether it is a draft or not. */
  id?: string;
  text: string;
  files: DraftFile[];
  error?: string;
  /** Whether the list on screen is saved, so that more text or files would start a new one. */
  isSaved: boolean;
  /** Until reading has ended the rows are those of older input, and must not be checked or exported by mistake. */
  state: 'empty' | 'reading' | 'failed' | 'ready';
  onText: (text: string) => void;
  onFiles: (files: File[]) => void;
  onRemove: (fileId: string) => void;
};

function stateOf(session?: Session): Draft['state'] {
  if (!session) return 'empty';
  const { stored, outbox, error } = session;
  const isUnread = outbox.pending.length > 0 || stored?.input?.isRead === false;
  if (isUnread && (error || outbox.error)) return 'failed';
  if (!stored || isUnread) return 'reading';
  const { input } = stored;
  if (input?.error) return 'failed';
  if (!input || input.hasOtherRows || input.text.trim() || input.files.some(({ isRead }) => isRead)) return 'ready';
  return input.files.length ? 'failed' : 'empty';
}

export function useDraft(asked?: string): Draft {
  const [first] = useState(() => (asked ? sessionOf(asked) : undefined));
  const current = useRef(first);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const reload = useRef<() => void>(undefined);
  const refresh = () => reload.current?.();

  function start(): Session {
    const previous = current.current?.outbox.id;
    const session = sessionOf(crypto.randomUUID());
    // The empty view becomes the draft. A list that was open stays in the history, for Back.
    history[previous ? 'pushState' : 'replaceState'](
      history.state,
      '',
      routeToHash({ view: 'bulk', id: session.outbox.id }),
    );
    if (previous) applyChanges(previous).catch(() => undefined);
    void session.outbox.send({ kind: 'start', previous });
    return (current.current = session);
  }

  function change(changes: InputChange[], files = new Map<string, File>()): void {
    const session = !current.current || current.current.stored?.isDraft === false ? start() : current.current;
    void session.outbox.send(...changes).then(() => session.outbox.error && redraw());
    for (const [fileId, file] of files) {
      session.dropped.set(fileId, file);
      // The copy is needed only if the tab goes away before the file has been read.
      if (file.size <= MOST_BYTES) storeDraftFile(session.outbox.id, fileId, file).catch(() => undefined);
    }
    if (changes.some(({ kind }) => kind === 'remove-file')) session.reading?.life.abort();
    planReading(session, refresh);
    redraw();
  }

  async function read(session: Session, signal: AbortSignal): Promise<void> {
    const { outbox, dropped } = session;
    const applied = await outbox.apply();
    const [list, input] = await Promise.all([readList(outbox.id), readDraftInput(outbox.id)]);
    if (signal.aborted || session !== current.current || (!list && outbox.error)) return;
    const late = list?.isDraft ? [] : outbox.pending.filter(isInputChange);
    session.stored = { isDraft: list?.isDraft ?? false, input };
    // The list was checked, named or deleted just before these changes reached it, so they start a new draft.
    if (late.length) return change(late, dropped);
    outbox.forget(applied);
    const waiting = new Set(shownIn(session).files.flatMap(({ id, isRead, error }) => (isRead || error ? [] : id)));
    for (const fileId of dropped.keys()) if (!waiting.has(fileId)) dropped.delete(fileId);
    if (input?.isRead === false && !session.reading && !session.error) planReading(session, refresh);
  }

  const session = current.current;
  useWatching(
    (signal) => {
      if (!session) return [];
      const fail = (error: unknown) => {
        session.error = storageWords(error);
        session.stored ??= { isDraft: false };
      };
      const load = throttled(() => read(session, signal).catch(fail).then(redraw), signal);
      reload.current = load;
      load();
      return [onListsChange(load), onNotice((what) => what === 'verdicts' && load())];
    },
    [session],
  );

  function onFiles(files: File[]): void {
    const byId = new Map<string, File>(files.map((file) => [crypto.randomUUID(), file]));
    const changes = [...byId].map(([id, { name }]): InputChange => ({ kind: 'add-file', id, name }));
    if (changes.length) change(changes, byId);
  }
  return {
    ...shownIn(session),
    id: session?.outbox.id,
    error: session?.outbox.error ?? session?.error ?? session?.stored?.input?.error,
    isSaved: session?.stored?.isDraft === false,
    state: stateOf(session),
    onText: (to) => change([{ kind: 'text', from: shownIn(current.current).text, to }]),
    onFiles,
    onRemove: (id) => change([{ kind: 'remove-file', id }]),
  };
}
