// Downloads one package of a feed.
import { failed, type Failed, type Unanswered } from '@/lib/intel/findings';
import { gateway, type Service } from '@/lib/platform/gateway/gateway';
import type { DownloadOptions, Received } from '@/lib/platform/gateway/http';
import type { SyncedFeed } from '@/lib/platform/settings/feeds';
import { interpret } from './exchange';

/** A reply this small that is no ZIP may be the service's envelope. */
const LARGEST_ENVELOPE_BYTES = 100_000;

/** Feeds have a subscription of their own, and may have their own token. */
const feedService: Service = {
  usageKey: 'feed-packages',
  connection: ({ connection }) => connection && { ...connection, key: connection.feedToken ?? connection.key },
  endpoints: { feed: { name: 'Feed packages' } },
};

/** `from` is the start of the package's hour or day. Without it, the IOC feed's full package is asked for. */
type Order = { feed: SyncedFeed; name: string; from?: number; isHourly: boolean; connectionId: string };
type Downloaded = { state: 'downloaded'; body: Blob } | { state: 'not-published' };

function parametersOf({ from, isHourly }: Order): string {
  if (from === undefined) return 'mode=full';
  const digits = new Date(from).toISOString().replace(/\D/g, '');
  return `time=${digits.slice(0, isHourly ? 10 : 8)}`;
}

/** The content type says JSON even for a ZIP, so the bytes decide. */
async function read(received: Received<Blob>, token: string): Promise<Downloaded | Failed> {
  const { status, body } = received;
  const text = await body.slice(0, LARGEST_ENVELOPE_BYTES).text();
  if (status === 200 && (text.startsWith('PK') || /"objects"\s*:/.test(text))) return { state: 'downloaded', body };
  const isNoData = /"msg"\s*:\s*"[^"]*(?:no data|not (?:found|exist|ready|published|generated))/i.test(text);
  const absent = { state: 'not-published' } as const;
  if (status === 204 || status === 202 || (status < 500 && status !== 401 && isNoData) || (status === 200 && !text))
    return absent;
  const reply = interpret({ ...received, body: text }, token);
  if (reply.state === 'failed') return status === 404 && text.includes('response_code') ? absent : reply;
  return reply.state === 'answered' && reply.unreadable.kind !== 'unreadable' ? failed(reply.unreadable) : absent;
}

export function downloadPackage(order: Order, options: DownloadOptions): Promise<Downloaded | Unanswered> {
  const { feed, name, connectionId } = order;
  // One feed's missing subscription says nothing about the others, so a refusal is not remembered.
  const send = gateway(feedService, {
    cause: 'sync',
    isPrivate: false,
    again: true,
    connectionId,
    signal: options.signal,
  });
  return send({ endpoint: 'feed', what: `${feed}, ${name}` }, async ({ address, key }, http) => {
    const url = `${address}/v2/feeds/stix/${feed}?${parametersOf(order)}`;
    const received = await http.download({ url, headers: { Authorization: `Bearer ${key}` } }, options);
    return received.state === 'failed' ? received : read(received, key);
  });
}
