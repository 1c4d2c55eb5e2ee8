// The worker's harness with a server of lists beside it.
import { headline } from '@/lib/intel/headline';
import { storeIncoming } from '@/lib/sources/feeds/store/disk';
import { startLists } from '../../../stand-in/lists.js';
import { test as base } from '../harness.js';

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  lists: async ({}, use) => {
    const lists = await startLists();
    await use(lists);
    lists.close();
  },
});

export const statusesIn = (worker) => worker.ask({ type: 'subscriptions' });

/** Gives the status of the newest subscription once it has been fetched. */
export async function subscribe(worker, address, more) {
  await worker.ask({ type: 'subscribe', lists: [{ address, ...more }] });
  await worker.advance(1);
  return (await statusesIn(worker)).findLast((each) => each.address);
}

export async function sync(worker, { id }) {
  await worker.ask({ type: 'command-subscription', id, command: 'sync' });
  await worker.advance(1);
  return (await statusesIn(worker)).find((each) => each.id === id);
}

export function wordsOf({ findings }) {
  const { state, qualifier } = headline(findings, Date.now());
  return [state, qualifier].filter(Boolean).join(' ');
}

/** The headline from what is known, with no call. */
export const shownFor = async (worker, value) => wordsOf(await worker.lookUp(value, 'known'));

export const stateOf = async (worker, value) => (await shownFor(worker, value)).split(' ')[0];

/** What the lists say of a value. */
export const entriesFor = async (worker, value) =>
  (await worker.lookUp(value, 'known')).findings.flatMap(({ source, outcome }) =>
    source === 'feeds' && outcome.assessment?.facts.listing ? outcome.assessment : [],
  );

let notes = 0;
export function putNote(worker, subject, verdict, more) {
  const note = { id: `note-${++notes}`, subject, verdict, text: '', ticket: '', author: '', date: Date.now(), ...more };
  return worker.ask({ type: 'change-notes', put: [note], remove: [] });
}

export const notesIn = async (worker, text = '') => (await worker.ask({ type: 'notes', text, most: 100 })).rows;

/** Hands over a file as the Feeds view does. */
export async function importFile(worker, name, content) {
  await storeIncoming({ id: crypto.randomUUID(), name, file: new Blob([content]), addedAt: Date.now() });
  await worker.ask({ type: 'command-feed', feed: 'import', command: 'sync' });
  await worker.advance(1);
}
