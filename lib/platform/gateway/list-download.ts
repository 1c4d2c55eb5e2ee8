// Fetches a subscribed list. The request holds no indicator, so there is nothing to guard. The log gets only its host.
import { failed, type Failed } from '@/lib/intel/findings';
import { setupForSending } from '@/lib/platform/settings/setup';
import { isSafeRoute, mayHoldKey, type Subscription } from '@/lib/platform/settings/subscriptions';
import { http, type DownloadOptions, type Received } from './http';
import { logResult, logSent } from './log';

type Request = { url: string; headers: Record<string, string>; name: string };

export async function downloadList(
  { id, address, authorization }: Subscription,
  { url, headers, name }: Request,
  options: DownloadOptions,
): Promise<Received<Blob> | Failed> {
  const { subscriptions } = await setupForSending();
  if (options.signal.aborted || subscriptions.every((each) => each.id !== id)) return failed({ kind: 'cancelled' });
  const hasSecret = Boolean(authorization) || mayHoldKey(address);
  const logKey = await logSent({ cause: 'sync', to: url, endpoint: 'list', what: name }, false);
  // A password goes only to the host that it was typed for.
  const login: Request['headers'] =
    authorization && new URL(url).origin === new URL(address).origin ? { Authorization: authorization } : {};
  const received = await http.download(
    { url, headers: { ...headers, ...login }, followsRedirects: !hasSecret },
    options,
  );
  const isFailed = received.state === 'failed';
  await logResult(logKey, isFailed ? received.problem : received.status >= 400 ? { kind: 'rejected' } : undefined);
  const isDowngraded = !isFailed && received.url && !isSafeRoute(received.url, false);
  return isDowngraded ? failed({ kind: 'redirected' }) : received;
}
