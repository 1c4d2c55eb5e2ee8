// The log of what Loupe sent or tried to send, when and why. Nothing from a private window comes here.
import { promisifyRequest, values } from 'idb-keyval';
import { z } from 'zod';
import { DAY_MS } from '@/lib/intel/durations';
import { openDatabase, transact } from '@/lib/platform/storage/database';
import { defineFormat } from '@/lib/platform/storage/store';

const KEPT_MS = 90 * DAY_MS;
const MOST_KEPT = 100_000;
const TRIM_EVERY = 500;
const LONGEST_TEXT = 2000;

const sentSchema = z.object({
  at: z.number(),
  /** What the user did, or had turned on, that made it leave. */
  cause: z.enum([
    'hover',
    'click',
    'refresh',
    'compromise',
    'auto',
    'scan',
    'list',
    'poll',
    'test',
    'search',
    'upload',
    'sync',
    'pivot',
    'watch',
  ]),
  /** The host that was called. */
  to: z.string(),
  endpoint: z.string(),
  /** It never holds a key. */
  what: z.string(),
  /**
   * It is missing if the browser was closed before the call ended. A browser does not tell a connection that was never
   * made from one that broke after the request had arrived, so both are `connection-failed`.
   */
  result: z.enum(['answered', 'error-reply', 'connection-failed', 'timed-out', 'cancelled', 'opened']).optional(),
});
export type Sent = z.output<typeof sentSchema>;
export type Cause = Sent['cause'];

/** Names a line of the log by its time and a serial number. */
export type LogKey = [at: number, serial: number];

const database = openDatabase('sent');
const format = defineFormat(z.object({ sent: sentSchema }));
let written = 0;

async function trim(records: IDBObjectStore): Promise<void> {
  records.delete(IDBKeyRange.upperBound([Date.now() - KEPT_MS]));
  const excess = (await promisifyRequest(records.count())) - MOST_KEPT;
  const last = excess > 0 && (await promisifyRequest(records.getAllKeys(null, excess))).at(-1);
  if (last) records.delete(IDBKeyRange.upperBound(last));
}

/** Called just before sending, so that a call that is cut off is in the log too. A full disk does not stop the call. */
export async function logSent(
  { to, what, ...rest }: Omit<Sent, 'at'>,
  isPrivate: boolean,
): Promise<LogKey | undefined> {
  if (isPrivate) return undefined;
  const sent = { ...rest, at: Date.now(), to: new URL(to).host, what: what.slice(0, LONGEST_TEXT) };
  const key: LogKey = [sent.at, written++];
  await transact(database, async (records) => {
    records.put(format.write({ sent }), key);
    if (key[1] % TRIM_EVERY === 0) await trim(records);
  }).catch(() => undefined);
  if (sent.cause === 'upload') forgetUploads();
  return key;
}

const RESULTS: Record<string, Sent['result']> = {
  offline: 'connection-failed',
  timeout: 'timed-out',
  cancelled: 'cancelled',
};

/** Adds how a call ended to its line, unless that has been erased meanwhile. */
export async function logResult(key: LogKey | undefined, problem: { kind: string } | undefined): Promise<void> {
  if (!key) return;
  const result = problem ? (RESULTS[problem.kind] ?? 'error-reply') : 'answered';
  await transact(database, async (records) => {
    const stored = format.read(await promisifyRequest(records.get(key)));
    if (stored) records.put(format.write({ sent: { ...stored.sent, result } }), key);
  }).catch(() => undefined);
}

/** The oldest first. */
export const readSent = async (): Promise<Sent[]> =>
  (await values(database)).flatMap((stored) => format.read(stored)?.sent ?? []);

/** Reading the whole log is slow, and a hundred files may be handed over at once. */
let uploads: Promise<Sent[]> | undefined;
const forgetUploads = (): void => void (uploads = undefined);

/** When an upload of the file with this hash was first started, as far back as the log goes. */
export async function firstUploadOf(sha256: string): Promise<number | undefined> {
  if (!uploads)
    (uploads = readSent().then((log) => log.filter(({ cause }) => cause === 'upload'))).catch(forgetUploads);
  return (await uploads).find(({ what }) => what.endsWith(sha256))?.at;
}
