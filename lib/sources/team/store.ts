// The team's notes on disk: one record for the user's own, and one for each file that is subscribed to.
import { z } from 'zod';
import { readValue } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import { distinctSizes, rangeKey, readRange, type RangeSize } from '@/lib/intel/ranges';
import { defineStore } from '@/lib/platform/storage/store';
import { noteSchema, type Note } from './note';

export const OWN_NOTES = 'own';

/** A damaged note costs no other. */
const notesSchema = z.array(noteSchema.optional().catch(undefined)).transform((all) => all.filter((note) => !!note));
const store = defineStore('team', z.object({ origin: z.string(), notes: notesSchema }));

/** `origin` is `OWN_NOTES` or the id of a subscription. */
export type HeldNote = Note & { origin: string };
type Index = { all: HeldNote[]; byKey: Map<string, HeldNote[]>; rangeSizes: RangeSize[] };

let index: Promise<Index> | undefined;

function keyOfSubject(subject: string): string {
  const range = readRange(subject);
  if (range) return rangeKey(range);
  // Most subjects are their own key. Only one with a port has to be read again.
  const withPort = /^[^/]*:\d+$/.test(subject) ? readValue(subject) : undefined;
  return withPort ? keyOf(withPort) : subject;
}

async function load(): Promise<Index> {
  const all = (await store.values()).flatMap(({ origin, notes }) => notes.map((note) => ({ ...note, origin })));
  return {
    all,
    byKey: Map.groupBy(all, ({ subject }) => keyOfSubject(subject)),
    rangeSizes: distinctSizes(all.flatMap(({ subject }) => readRange(subject) ?? [])),
  };
}

export const reloadNotes = (): void => void (index = undefined);

export function loadedNotes(): Promise<Index> {
  if (!index) (index = load()).catch(reloadNotes);
  return index;
}

export async function storeNotes(origin: string, change: (notes: Note[]) => Note[]): Promise<void> {
  await store.update(origin, (stored) => ({ origin, notes: change(stored?.notes ?? []) }));
  reloadNotes();
}

export const deleteNotes = (origin: string): Promise<void> => store.delete(origin).then(reloadNotes);
