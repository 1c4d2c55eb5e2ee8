// The values that are watched, in one record so that a change is stored whole.
import { z } from 'zod';
import { lookSchema } from '@/lib/lookup/history-records';
import { indicatorSchema } from '@/lib/intel/schemas';
import { defineStore } from '@/lib/platform/storage/store';

const watchSchema = z.object({
  indicator: indicatorSchema,
  until: z.number(),
  /** When it is next looked up. */
  dueAt: z.number(),
  /** The worst that it has been while watched. Only something worse than this is news. */
  worst: lookSchema,
  /** What it was before the last news, and whether the user has been told of that. */
  was: lookSchema.optional(),
  isUntold: z.boolean().optional(),
});
export type Watch = z.output<typeof watchSchema>;

const watchesSchema = z.object({
  all: z.array(watchSchema.optional().catch(undefined)).transform((all) => all.filter((watch) => !!watch)),
  /** The lookups that watches have made on one day in UTC. */
  day: z.number(),
  spent: z.number(),
});
export type Watches = z.output<typeof watchesSchema>;

const store = defineStore('watches', watchesSchema);
const NONE: Watches = { all: [], day: 0, spent: 0 };

export const readWatches = async (): Promise<Watches> => (await store.get('all')) ?? NONE;

export const addToWatches = (change: (watches: Watches) => Watches): Promise<void> =>
  store.update('all', (watches = NONE) => change(watches));

/** Work that is left over from before an erasing writes nothing. */
export const changeWatches = (change: (watches: Watches) => Watches): Promise<void> => store.change('all', change);
