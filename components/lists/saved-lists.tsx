// The ways to find a list again: a panel on the empty view, and items for menus.
import type { ComponentChildren } from 'preact';
import { counted } from '@/lib/intel/counted';
import { joined } from '@/components/ui/words';
import { isUnderWay, type List } from '@/lib/features/lists/list';
import { dateAndTime } from '@/lib/features/lists/naming';
import { routeToHash } from '@/lib/platform/messages/routes';
import { Item } from '@/components/ui/menu';

/** The lists to offer, with running and paused ones first. A draft that has been emptied is left out. */
export const offered = (lists: readonly List[]): List[] =>
  lists
    .filter(({ isDraft, isKept, sample }) => !isDraft || isKept || sample !== '')
    .toSorted((a, b) => Number(isUnderWay(b)) - Number(isUnderWay(a)));

function stateWord({ isDraft, run }: List): string | undefined {
  if (run?.state === 'running') return 'Running';
  if (run?.state === 'paused') return 'Paused';
  return isDraft ? 'Draft' : undefined;
}

const facts = ({ size, createdAt }: List) => joined([counted(size, 'row'), dateAndTime(createdAt)]);

export function ListItem({ list, ...item }: { list: List; children: ComponentChildren; onChoose: () => void }) {
  return <Item hint={joined([stateWord(list), facts(list), list.sample])} {...item} />;
}

export function SavedLists({ lists }: { lists: readonly List[] }) {
  return (
    <section class="panel saved">
      <h2>Your lists</h2>
      <ul>
        {lists.map((list) => (
          <li key={list.id}>
            <a href={routeToHash({ view: 'bulk', id: list.id })}>
              <bdi>{list.name}</bdi> <bdi class="mono muted">{list.sample}</bdi>{' '}
              <span class="muted">
                {stateWord(list) && <span class="pill">{stateWord(list)}</span>} {facts(list)}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
