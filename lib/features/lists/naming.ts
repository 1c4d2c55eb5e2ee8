// Gives each list a name and a sample of its values, so that the user can tell lists apart.
import { formatIndicator } from '@/lib/finder';
import type { List } from './list';
import type { Edit } from './store';

export const PASTED_TEXT = 'Pasted text';
const SAMPLE_ROWS = 3;
export const LONGEST_SAMPLE = 120;

export const dateAndTime = (time: number): string =>
  new Date(time).toLocaleString('en-GB', { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' });

/** A name goes into tickets and exports, so it must not be made of values, which may be internal or unticked. */
export const pastedName = (createdAt: number): string => `${PASTED_TEXT}, ${dateAndTime(createdAt)}`;

export function blankList(id: string = crypto.randomUUID()): List {
  const createdAt = Date.now();
  return {
    id,
    name: pastedName(createdAt),
    isDraft: true,
    createdAt,
    size: 0,
    remarks: [],
    revisions: [],
    hasNoteIndex: true,
  };
}

/** Names the list, and adds a number if another list already has that name. */
export async function setUniqueName({ list, otherLists }: Edit, wanted: string): Promise<void> {
  const taken = new Set((await otherLists()).map(({ name }) => name));
  list.name = wanted;
  for (let number = 2; taken.has(list.name); number++) list.name = `${wanted} (${number})`;
}

export async function updateSample({ list, read }: Edit): Promise<void> {
  const values: string[] = [];
  for (let at = 0; at < list.revisions.length && values.length < SAMPLE_ROWS; at++)
    values.push(...(await read(at)).slice(0, SAMPLE_ROWS).map(({ indicator }) => formatIndicator(indicator)));
  list.sample = values.slice(0, SAMPLE_ROWS).join(', ').slice(0, LONGEST_SAMPLE);
}
