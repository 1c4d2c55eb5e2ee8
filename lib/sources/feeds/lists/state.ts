// All that is known of one subscribed or imported list. Storing it is what applies a new copy.
import { promisifyRequest, get } from 'idb-keyval';
import { z } from 'zod';
import { MEANINGS, subscriptionSchema, type ListId } from '@/lib/platform/settings/subscriptions';
import { keysUnder } from '@/lib/platform/storage/database';
import { defineFormat } from '@/lib/platform/storage/store';
import { failureSchema, segmentSchema } from '../state';
import { store, write } from '../store/database';

const time = z.number().optional();
const text = z.string().optional();

/** What reading a copy has found out. */
const copySchema = z.object({
  segments: z.array(segmentSchema),
  entries: z.number(),
  /** The name that the format or the file gives itself. */
  title: text,
  /** The meaning that the format carries. `mixed` means that each entry has its own. */
  carries: z.enum([...MEANINGS, 'mixed']).optional(),
  /** A listed domain does not stand for its subdomains. */
  isExactOnly: z.boolean().optional(),
  /** New copies are added to the old ones, as STIX is. */
  accumulates: z.boolean().optional(),
  rangeSizes: z.array(z.object({ width: z.number(), prefix: z.number() })),
  skipped: z.object({ reserved: z.number(), patterns: z.number(), unreadable: z.number() }),
  /** The shortest time between two requests that the publisher allows, and the time that it suggests. */
  leastWaitMs: time,
  usualWaitMs: time,
  /** How the text ended, by which a later copy that is cut short is known. */
  ending: z.object({ length: z.number(), hasLineBreak: z.boolean(), hasMarker: z.boolean() }).optional(),
});
export type Copy = z.output<typeof copySchema>;

const listStateSchema = copySchema.extend({
  id: subscriptionSchema.shape.id,
  /** For an imported file, its name and what the user has chosen. A subscription keeps such choices itself. */
  file: z.object({ fileName: z.string(), name: text, meaning: z.enum(MEANINGS).optional() }).optional(),
  copiedAt: time,
  /** When the server last gave a good copy or confirmed ours, and when it was last asked. */
  confirmedAt: time,
  askedAt: time,
  /** The server has asked us to wait until then. */
  waitsUntil: time,
  etag: text,
  lastModified: text,
  /** For TAXII, how far each collection has been read. */
  cursors: z.record(z.string(), z.string()).optional(),
  /** For a file of notes, the rows that were left out. */
  remarks: z.array(z.string()).optional(),
  failure: failureSchema.optional().catch(undefined),
});
export type ListState = z.output<typeof listStateSchema>;

export const blankCopy = (): Copy => ({
  segments: [],
  entries: 0,
  rangeSizes: [],
  skipped: { reserved: 0, patterns: 0, unreadable: 0 },
});

const format = defineFormat(listStateSchema);

export const readListState = async (id: ListId): Promise<ListState> =>
  format.read(await get(['list', id], store)) ?? { ...blankCopy(), id };

export const readListStates = async (): Promise<ListState[]> =>
  (await store('readonly', (records) => promisifyRequest(records.getAll(keysUnder('list'))))).flatMap(
    (stored) => format.read(stored) ?? [],
  );

/** `spent` is the file that this state has taken in. */
export const storeListState = (state: ListState, spent?: string): Promise<void> =>
  write((records) => {
    records.put(format.write(state), ['list', state.id]);
    if (spent) records.delete(['incoming', spent]);
  });

export const deleteListState = (id: ListId): Promise<void> => write((records) => void records.delete(['list', id]));
