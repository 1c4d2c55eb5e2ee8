// What has left this machine, when and why. Nothing from a private window comes here.
import { createStore, promisifyRequest, values } from 'idb-keyval';
import type { Sent, SentResult } from './sent';
import { FORMAT_VERSION } from '@/lib/platform/storage/store';

const KEPT_MS = 90 * 86_400_000;
const MOST_KEPT = 100_000;
const TRIM_EVERY = 500;
const LONGEST_TEXT = 2000;

const store = createStore('sent', 'records');
let written = 0;

/** Names a line of the log. */
export type LogKey = [at: number, serial: number];
type Stored = { version: number; sent: Sent };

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
  await store('readwrite', async (records) => {
    records.put({ version: FORMAT_VERSION, sent }, key);
    if (key[1] % TRIM_EVERY === 0) await trim(records);
    await promisifyRequest(records.transaction);
  }).catch(() => undefined);
  if (sent.cause === 'upload') forgetUploads();
  return key;
}

/** Adds how a call ended to its line, unless that has been erased meanwhile. */
export async function logResult(key: LogKey | undefined, result: SentResult): Promise<void> {
  if (!key) return;
  await store('readwrite', async (records) => {
    const stored = await promisifyRequest<Stored | undefined>(records.get(key));
    if (stored) records.put({ ...stored, sent: { ...stored.sent, result } }, key);
    await promisifyRequest(records.transaction);
  }).catch(() => undefined);
}

/** The oldest first. */
export const readSent = async (): Promise<Sent[]> =>
  (await values<Stored | undefined>(store)).flatMap((stored) =>
    stored?.version === FORMAT_VERSION && typeof stored.sent?.what === 'string' ? stored.sent : [],
  );

/** Reading the whole log is slow, and a hundred files may be handed over at once. */
let uploads: Promise<Sent[]> | undefined;
const forgetUploads = (): void => void (uploads = undefined);

/** When an upload of the file with this hash was first started, as far back as the log goes. */
export async function firstUploadOf(sha256: string): Promise<number | undefined> {
  if (!uploads)
    (uploads = readSent().then((log) => log.filter(({ cause }) => cause === 'upload'))).catch(forgetUploads);
  return (await uploads).find(({ what }) => what.endsWith(sha256))?.at;
}
