// The stored jobs. Only the worker writes them, and every lookup asks what is under way, so it keeps a copy in memory.
import { entries } from 'idb-keyval';
import { z } from 'zod';
import { openDatabase } from '@/lib/platform/storage/database';
import { privateStore } from '@/lib/platform/storage/session';
import { defineStore } from '@/lib/platform/storage/store';
import type { JobKind } from './job';

const jobSchema = z.object({
  kind: z.string(),
  id: z.string(),
  isPrivate: z.boolean(),
  state: z.unknown(),
  tries: z.number(),
  /** The last try has begun. If the job comes up again like this, that try was cut off. */
  isLastTry: z.boolean().optional(),
  dueAt: z.number(),
  storedAt: z.number(),
});
export type StoredJob = z.output<typeof jobSchema>;
export type JobName = Pick<StoredJob, 'kind' | 'id' | 'isPrivate'>;

const [onDisk, inMemory] = [defineStore('jobs', jobSchema), privateStore<StoredJob>('jobs')];
const storeFor = ({ isPrivate }: JobName) => (isPrivate ? inMemory : onDisk);

export const keyOf = ({ kind, id, isPrivate }: JobName): string => `${kind}${isPrivate ? ' (private)' : ''}: ${id}`;

export const kinds = new Map<string, JobKind<unknown>>();

const format1 = z.object({ value: z.looseObject({ dueAt: z.number() }) });

/** Format version 1 gave each kind of job its own shape. An old record is deleted only after its successor is stored. */
async function takeOverFormat1(): Promise<void> {
  for (const [key, stored] of await entries<string>(openDatabase('jobs'))) {
    const old = format1.safeParse(stored).data?.value;
    if (!old) continue;
    for (const kind of kinds.values()) {
      const taken = await kind.fromFormat1?.(old);
      const job = taken && {
        kind: kind.name,
        isPrivate: false,
        tries: 0,
        dueAt: old.dueAt,
        storedAt: Date.now(),
        ...taken,
      };
      if (job) await onDisk.set(keyOf(job), job);
    }
    await onDisk.delete(key);
  }
}

async function load(): Promise<Map<string, StoredJob>> {
  // With a full disk the old jobs wait for the next start, and lookups still work.
  await takeOverFormat1().catch(() => console.warn('IOC Loupe could not continue its older jobs.'));
  const stored = [...(await onDisk.values()), ...(await inMemory.values())];
  const readable = stored.flatMap((job) => {
    const { success, data } = kinds.get(job.kind)?.state.safeParse(job.state) ?? {};
    return success ? { ...job, state: data } : [];
  });
  return new Map(readable.map((job) => [keyOf(job), job]));
}

let loaded: Promise<Map<string, StoredJob>> | undefined;

export function storedJobs(): Promise<ReadonlyMap<string, StoredJob>> {
  if (!loaded) (loaded = load()).catch(() => (loaded = undefined));
  return loaded;
}

export async function storeJob(changed: Omit<StoredJob, 'storedAt'>): Promise<void> {
  await storedJobs();
  const job = { ...changed, storedAt: Date.now() };
  await storeFor(job).set(keyOf(job), job);
  (await loaded)?.set(keyOf(job), job);
}

export async function deleteJob(name: JobName): Promise<void> {
  if (!(await storedJobs()).has(keyOf(name))) return;
  await storeFor(name).delete(keyOf(name));
  (await loaded)?.delete(keyOf(name));
}
