// A list's name, and what can be done with the list as a whole.
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '@/lib/intel/counted';
import { addEntries, keepList, removeRows } from '@/lib/features/lists/editing';
import { isUnderWay, type List } from '@/lib/features/lists/list';
import { deleteList, gatherInto } from '@/lib/features/lists/store';
import { MOST_WATCHES, WATCH_DAYS } from '@/lib/features/watches/limits';
import { send } from '@/lib/platform/messages/send';
import { Item, Menu } from '@/components/ui/menu';
import { ListItem } from './saved-lists';
import { rowWords, type Rows } from './scope';
import type { ListRow } from './use-list';

export type ListChoices = { others: List[]; isGathering: boolean; onOpen: (id?: string) => void };

type Props = ListChoices & {
  list: List;
  rows: Rows;
  noteOf: (row: ListRow) => string;
  watchBudget: number;
  attempt: (work: () => unknown) => void;
  onDone: (words: string) => void;
  children: ComponentChildren;
};

export function ListHeading({
  list,
  rows,
  noteOf,
  others,
  isGathering,
  onOpen,
  watchBudget,
  attempt,
  onDone,
  children,
}: Props) {
  const { id, name, size, isDraft } = list;
  const [asking, setAsking] = useState<'name' | 'delete' | 'remove' | 'watch'>();
  const { ticked } = rows;
  const tickedWords = rowWords(rows, 'ticked');

  const form = useRef<HTMLFormElement>(null);
  const heading = useRef<HTMLDivElement>(null);
  // The menu gives the focus back to its button as it closes, so this waits for the next paint.
  useEffect(() => {
    const first = form.current?.querySelector<HTMLElement>('input, button');
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }, [asking]);
  function close(): void {
    setAsking(undefined);
    [...(heading.current?.querySelectorAll<HTMLElement>('[aria-haspopup]') ?? [])].at(-1)?.focus();
  }

  async function addTo(target: string): Promise<void> {
    const entries = ticked.map((each) => {
      const { indicator, count, sources, link, imported } = each.row;
      return { indicator, count, sources, link, imported, note: noteOf(each).trim() || undefined };
    });
    await addEntries(target, entries);
    onOpen(target);
  }
  async function watch(): Promise<void> {
    if (ticked.length > MOST_WATCHES)
      throw new Error(`Up to ${MOST_WATCHES.toLocaleString('en')} values can be watched. Untick some rows.`);
    await send({ type: 'watch-rows', indicators: ticked.map(({ row }) => row.indicator) });
    onDone(`Watching ${counted(ticked.length, 'value')}. They are listed under History.`);
  }
  const questions = {
    remove: `Remove ${tickedWords} from this list?`,
    delete: 'Delete this list, with its notes?',
    watch: `Look up ${tickedWords} once a day for ${WATCH_DAYS} days? All watches together spend up to ${counted(watchBudget, 'lookup')} a day.`,
  };
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const typed = event.currentTarget instanceof HTMLFormElement && new FormData(event.currentTarget).get('name');
    close();
    if (asking === 'name') attempt(() => keepList(id, String(typed)));
    else if (asking === 'remove') attempt(() => removeRows(id, new Set(ticked.map(({ key }) => key))));
    else if (asking === 'watch') attempt(watch);
    else attempt(() => deleteList(id).then(() => onOpen()));
  }
  return (
    <>
      <div class="line heading" ref={heading}>
        <h2>
          {counted(size, 'indicator')} <bdi class="muted">{name}</bdi>{' '}
          {isGathering && <span class="pill">Cards add here</span>}
        </h2>
        {children}
        <Menu label="This list">
          <Item onChoose={() => setAsking('name')}>{isDraft ? 'Save under a name…' : 'Rename…'}</Item>
          {!isGathering && (
            <Item onChoose={() => attempt(() => keepList(id).then(() => gatherInto(id)))}>Let cards add here</Item>
          )}
          {ticked.length > 0 && !isUnderWay(list) && (
            <Item onChoose={() => setAsking('remove')}>Remove {tickedWords}…</Item>
          )}
          {ticked.length > 0 && <Item onChoose={() => setAsking('watch')}>Watch {tickedWords}…</Item>}
          <Item onChoose={() => setAsking('delete')}>Delete…</Item>
          <Item onChoose={() => onOpen()}>Start a new list</Item>
          {ticked.length > 0 && others.length > 0 && (
            <div role="group">
              {others.map((other) => (
                <ListItem key={other.id} list={other} onChoose={() => attempt(() => addTo(other.id))}>
                  Add {tickedWords} to “{other.name}”
                </ListItem>
              ))}
            </div>
          )}
        </Menu>
      </div>
      {asking && (
        <form
          key={asking}
          class="line asking"
          onSubmit={submit}
          ref={form}
          onKeyDown={({ key }) => key === 'Escape' && close()}
        >
          {asking === 'name' && (
            <input name="name" aria-label="Name of the list" required maxLength={120} defaultValue={name} />
          )}
          {asking !== 'name' && <span>{questions[asking]}</span>}
          <button
            type="submit"
            class="primary"
            disabled={(asking === 'remove' || asking === 'watch') && !ticked.length}
          >
            {{ name: 'Save', remove: 'Remove', delete: 'Delete', watch: 'Watch' }[asking]}
          </button>
          <button type="button" onClick={close}>
            Never mind
          </button>
        </form>
      )}
    </>
  );
}
