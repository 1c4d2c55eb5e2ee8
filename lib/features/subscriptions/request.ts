// One request for a list, and what its status means.
import { retryAfterSeconds, type DownloadOptions, type Received } from '@/lib/platform/gateway/http';
import { downloadList } from '@/lib/platform/gateway/list-download';
import type { Subscription } from '@/lib/platform/settings/subscriptions';
import { LARGEST_LIST_BYTES } from '@/lib/sources/feeds/contents';
import type { Failure } from '@/lib/sources/feeds/state';

/** Ends a sync. The list keeps its last good copy. */
export class SyncError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.kind);
    this.failure = failure;
  }
}

export type Ask = (url: string, headers: Record<string, string>) => Promise<Received<Blob>>;

/** The function gives a whole reply or “not modified”, and throws a `SyncError` for anything else. */
export const askerFor =
  (subscription: Subscription, name: string, options: DownloadOptions): Ask =>
  async (url, headers) => {
    const received = await downloadList(
      subscription,
      { url, headers, name },
      { ...options, bytes: LARGEST_LIST_BYTES },
    );
    if (received.state === 'failed')
      throw new SyncError(
        received.problem.kind === 'too-large' ? { kind: 'bad-package', fault: 'list-too-large' } : received.problem,
      );
    const { status } = received;
    if (status === 200 || status === 304) return received;
    const seconds = retryAfterSeconds(received.retryAfter);
    if (status === 429 || seconds) throw new SyncError({ kind: 'rate-limit', retryAfterSeconds: seconds });
    if (status < 300) throw new SyncError({ kind: 'bad-package', fault: status === 206 ? 'cut-short' : 'empty' });
    throw new SyncError({ kind: 'refused', status });
  };
