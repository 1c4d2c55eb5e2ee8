// Takes indicators in, and shows the list that they make or one that was saved.
import { useRef } from 'preact/hooks';
import { Failure } from '@/components/ui/failure';
import { IconButton } from '@/components/ui/icon';
import { Loading } from '@/components/ui/loading';
import { NOT_IN_PRIVATE, TOO_MANY } from '@/lib/features/lists/entry';
import { PASTED_TEXT } from '@/lib/features/lists/naming';
import { visibleName } from '@/lib/features/files/file';
import { routeToHash } from '@/lib/platform/messages/routes';
import { send } from '@/lib/platform/messages/send';
import { DropZone } from '@/components/files/drop-zone';
import { Menu } from '@/components/ui/menu';
import { useReply } from '@/components/ui/use-reply';
import { useCaretKept } from './caret';
import { ListPanel } from './list-panel';
import { ListItem, offered, SavedLists } from './saved-lists';
import { useDraft, type Draft } from './use-draft';
import { useLists } from './use-list';
import './lists.css';

/** A text field with more than this in it stalls the page, so a longer paste is taken as a file. */
const LONGEST_PASTE = 200_000;

const REFUSALS = new Map([
  ['private', NOT_IN_PRIVATE],
  ['too-many', TOO_MANY],
  ['failed', 'The list could not be made. The disk may be full: free some space and try again.'],
]);

const open = (id?: string) => location.assign(routeToHash({ view: 'bulk', id }));

function DraftFiles({ files, onRemove }: Pick<Draft, 'files' | 'onRemove'>) {
  // A failure is announced when it happens. After a reload it is only shown.
  const watched = useRef(new Set<string>()).current;
  for (const { id, error } of files) if (!error) watched.add(id);
  return (
    <>
      <ul class="line chips" aria-label="Files read">
        {files.map(({ id, name, error }) => (
          <li key={id} class={error ? 'error' : undefined}>
            <bdi>{visibleName(name)}</bdi>
            <IconButton name="close" label={`Remove ${name}`} onClick={() => onRemove(id)} />
          </li>
        ))}
      </ul>
      {files.map(
        ({ id, error }) =>
          error && (
            <p key={id} class="error" role={watched.has(id) ? 'alert' : undefined}>
              {error}
            </p>
          ),
      )}
    </>
  );
}

export function ListsView({ id: asked, refusal = '' }: { id?: string; refusal?: string }) {
  const draft = useDraft(asked);
  const { id, state } = draft;
  const { lists: all, gathering } = useLists();
  const lists = offered(all ?? []);
  const others = lists.filter((list) => list.id !== id);
  const status = useReply(() => send({ type: 'status' }));
  const field = useCaretKept<HTMLTextAreaElement>(draft.text);

  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (text.length <= LONGEST_PASTE) return;
    event.preventDefault();
    draft.onFiles([new File([text], PASTED_TEXT)]);
  }
  return (
    <div class="stack bulk">
      <div class="intake">
        <textarea
          ref={field}
          class="mono"
          aria-label="Indicators"
          placeholder={
            draft.isSaved
              ? 'Paste here or drop a file to start a new list.'
              : state === 'ready'
                ? 'Paste here or drop a file to add to this list.'
                : 'Paste a list, a report or log lines. Defanged values are fine.'
          }
          spellcheck={false}
          value={draft.text}
          onPaste={onPaste}
          onInput={(event) => draft.onText(event.currentTarget.value)}
        />
        <DropZone
          hint="Text, PDF, Office, e-mail or a QR code. Read on this machine, never sent."
          onFiles={draft.onFiles}
        />
        <Menu label="Saved lists" disabled={!lists.length}>
          {lists.map((list) => (
            <ListItem key={list.id} list={list} onChoose={() => open(list.id)}>
              {list.name}
            </ListItem>
          ))}
        </Menu>
      </div>
      {draft.files.length > 0 && <DraftFiles {...draft} />}
      {[id ? undefined : REFUSALS.get(refusal), status.error, draft.error].map((error, at) => (
        <Failure key={at} error={error} />
      ))}
      {state === 'reading' && <Loading />}
      {id && status.value && (
        <ListPanel
          key={id}
          {...{ id, others }}
          isReady={state === 'ready'}
          status={status.value}
          isGathering={id === gathering}
          onOpen={open}
        />
      )}
      {state === 'empty' && all && (
        <>
          <div class="panel empty stack">
            <h2>Check many indicators at once</h2>
            <p>Paste text or drop a file. You see what it will cost before anything is sent.</p>
            <p>For a whole page, choose “Open as a list” in the popup, or right-click the page.</p>
          </div>
          {others.length > 0 && <SavedLists lists={others} />}
        </>
      )}
    </div>
  );
}
