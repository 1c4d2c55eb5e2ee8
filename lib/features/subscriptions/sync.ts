// Fetches one subscription and applies what came. A reply that cannot be used never replaces a good copy.
import { DAY_MS } from '@/lib/intel/durations';
import { afterNotesChange } from '@/lib/features/team/notes';
import type { Received } from '@/lib/platform/gateway/http';
import { messageOf } from '@/lib/platform/messages/send';
import { currentSetup } from '@/lib/platform/settings/setup';
import type { Subscription } from '@/lib/platform/settings/subscriptions';
import { nameOf } from '@/lib/sources/feeds/lists/about';
import {
  endingOf,
  faultToReport,
  mayBeList,
  stageList,
  stageStix,
  textOfList,
  type Faulty,
  type Options,
} from '@/lib/sources/feeds/lists/copy';
import { blankCopy, readListState, type Copy, type ListState } from '@/lib/sources/feeds/lists/state';
import { PackageError } from '@/lib/sources/feeds/package/package-error';
import type { Failure } from '@/lib/sources/feeds/state';
import { commitList, failureOf, report, unstored, withFeedsLock } from '@/lib/sources/feeds/work';
import { readNotesFile } from '@/lib/sources/team/read-csv';
import { loadedNotes, storeNotes } from '@/lib/sources/team/store';
import { addressVia } from './catalogue';
import { askerFor, SyncError, type Ask } from './request';
import { fetchTaxii, looksLikeTaxii } from './taxii';

const LONGEST_CACHING_MS = DAY_MS;

/** Turns the download into the list's next state. It runs while no other feed is at work. */
type Apply = (before: ListState, options: Options) => Promise<ListState>;
type Fetched = { apply: Apply; hasMore?: boolean };

function orThrow(copy: Copy | Faulty): Copy {
  if ('fault' in copy) throw new SyncError({ kind: 'bad-package', fault: copy.fault });
  return copy;
}

async function stageAny(body: Blob, before: ListState, options: Options): Promise<Copy> {
  const stix = await stageStix(body, before, options);
  if ('fault' in stix) {
    const list = mayBeList(stix) ? await stageList(body, options, before) : stix;
    return orThrow('fault' in list ? faultToReport(stix, list) : list);
  }
  // `[]` reads as STIX with nothing in it, but may be an empty reply of any list.
  return orThrow(stix.entries || before.accumulates ? stix : { fault: 'empty' });
}

async function applyNotes(
  body: Blob,
  before: ListState,
  { signal }: Options,
): Promise<Copy & Pick<ListState, 'remarks'>> {
  const text = await textOfList(body);
  const known = (await loadedNotes()).all.filter(({ origin }) => origin === before.id);
  let file;
  try {
    file = readNotesFile(text, before.id, known, Date.now());
  } catch (error) {
    throw new SyncError({ kind: 'bad-notes', message: messageOf(error) });
  }
  const { notes, remarks, leftOut } = file;
  if (!notes.length) throw new SyncError({ kind: 'bad-package', fault: leftOut ? 'not-a-list' : 'empty' });
  // A row that is cut off can lose its expiry, or a part of its address.
  const ending = endingOf(text);
  const isShorter = before.ending?.hasLineBreak && !ending.hasLineBreak && ending.length < before.ending.length;
  if (
    isShorter &&
    known.every(({ id, expires }) => id !== notes.at(-1)?.id || expires !== notes.at(-1)?.expires || leftOut)
  )
    throw new SyncError({ kind: 'bad-package', fault: 'cut-short' });
  signal.throwIfAborted();
  await storeNotes(before.id, () => notes);
  await afterNotesChange(notes);
  return { ...blankCopy(), entries: notes.length, remarks, ending };
}

function cachingOf({ headers }: Received<Blob>): number {
  const [, seconds = 0] = /max-age=(\d+)/.exec(headers?.get('Cache-Control') ?? '') ?? [];
  return Math.min(LONGEST_CACHING_MS, Number(seconds) * 1000);
}

async function fetchFile(ask: Ask, url: string, { etag, lastModified }: ListState, isNotes: boolean): Promise<Fetched> {
  const received = await ask(url, {
    ...(etag && { 'If-None-Match': etag }),
    ...(lastModified && { 'If-Modified-Since': lastModified }),
  });
  const { status, body, headers } = received;
  if (status === 304) return { apply: async (before) => before };
  if (!isNotes && !etag && /taxii\+json/.test(headers?.get('Content-Type') ?? '')) return fetchObjects(ask, url);
  return {
    async apply(before, options) {
      const copy = await (isNotes ? applyNotes : stageAny)(body, before, options);
      return {
        ...copy,
        id: before.id,
        copiedAt: Date.now(),
        usualWaitMs: Math.max(copy.usualWaitMs ?? 0, isNotes ? 0 : cachingOf(received)),
        etag: headers?.get('ETag') ?? undefined,
        lastModified: headers?.get('Last-Modified') ?? undefined,
      };
    },
  };
}

async function fetchObjects(ask: Ask, url: string, from?: ListState['cursors']): Promise<Fetched> {
  const { objects, cursors, hasMore } = await fetchTaxii(ask, url, from);
  const apply: Apply = async (before, options) =>
    objects.size > 2
      ? { ...orThrow(await stageStix(objects, before, options)), id: before.id, cursors, copiedAt: Date.now() }
      : { ...before, carries: 'mixed', cursors };
  return { apply, hasMore };
}

/** A server that speaks only TAXII refuses an ordinary request with 406. */
async function fetchAny(ask: Ask, url: string, state: ListState, isNotes: boolean): Promise<Fetched> {
  if (!isNotes && (state.cursors || looksLikeTaxii(url))) return fetchObjects(ask, url, state.cursors);
  return fetchFile(ask, url, state, isNotes).catch((error) => {
    const isTaxii = error instanceof SyncError && error.failure.kind === 'refused' && error.failure.status === 406;
    return isTaxii && !isNotes ? fetchObjects(ask, url) : Promise.reject(error);
  });
}

const failureIn = (error: unknown): Failure =>
  error instanceof SyncError
    ? error.failure
    : error instanceof PackageError
      ? { kind: 'bad-package', fault: error.fault }
      : failureOf(error);

export async function syncSubscription(
  subscription: Subscription,
  signal: AbortSignal,
): Promise<{ failure?: Failure; hasMore?: boolean }> {
  const { id, address, meaning } = subscription;
  const [state, { settings }, askedAt] = [await readListState(id), await currentSetup(), Date.now()];
  const store = (next: (before: ListState) => Promise<ListState>) =>
    withFeedsLock(id, async () => {
      const after = await next(await readListState(id));
      signal.throwIfAborted();
      await commitList({ ...after, askedAt });
    });
  try {
    report(id, { stage: 'downloading' });
    const ask = askerFor(subscription, nameOf(state, subscription), {
      signal,
      onProgress: (share) => report(id, { stage: 'downloading', share }),
    });
    const { apply, hasMore } = await fetchAny(
      ask,
      addressVia(settings.catalogueMirror, address),
      state,
      meaning === 'notes',
    );
    const options = { signal, onProgress: () => report(id, { stage: 'reading' }) };
    await store(async (before) => ({
      ...(await apply(before, options)),
      confirmedAt: Date.now(),
      failure: undefined,
      waitsUntil: undefined,
    }));
    return { hasMore };
  } catch (error) {
    const failure = failureIn(error);
    const seconds = failure.kind === 'rate-limit' ? failure.retryAfterSeconds : undefined;
    const waitsUntil = seconds && Date.now() + Math.min(seconds * 1000, LONGEST_CACHING_MS);
    await store(async (before) => ({ ...before, failure, waitsUntil })).catch(
      () => signal.aborted || unstored.set(id, failure),
    );
    return { failure };
  }
}
