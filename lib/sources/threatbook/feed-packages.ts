// Downloads one package of a feed.
import type { SyncedFeed } from '@/lib/platform/settings/feeds';
import type { Problem } from '@/lib/intel/problem';
import { interpret } from './exchange';
import { DISCREET } from '@/lib/platform/gateway/http';

/** A download may take any time while it moves. */
const STALLED_MS = 60_000;
const LARGEST_DOWNLOAD_BYTES = 1e9;
/** A reply this small that is no ZIP may be the service's envelope. */
const LARGEST_ENVELOPE_BYTES = 100_000;

/** `from` is the start of the package's hour or day. Without it, the IOC feed's full package is asked for. */
export type Order = { feed: SyncedFeed; from?: number; isHourly: boolean };
export type Downloaded = Blob | Problem | { kind: 'not-published' };

function parametersOf({ from, isHourly }: Order): string {
  if (from === undefined) return 'mode=full';
  return `time=${new Date(from)
    .toISOString()
    .replace(/\D/g, '')
    .slice(0, isHourly ? 10 : 8)}`;
}

/** The content type says JSON even for a ZIP, so the bytes decide. */
async function judged(body: Blob, { status, headers }: Response, token: string): Promise<Downloaded> {
  const text = await body.slice(0, LARGEST_ENVELOPE_BYTES).text();
  if (status === 200 && (text.startsWith('PK') || /"objects"\s*:/.test(text))) return body;
  const isNoData = /"msg"\s*:\s*"[^"]*(?:no data|not (?:found|exist|ready|published|generated))/i.test(text);
  if (status === 204 || status === 202 || (status < 500 && status !== 401 && isNoData) || (status === 200 && !text))
    return { kind: 'not-published' };
  const reply = interpret({ status, text, retryAfter: headers.get('Retry-After') }, token);
  if (reply.state === 'not-checked')
    return status === 404 && text.includes('response_code') ? { kind: 'not-published' } : reply.problem;
  return reply.state === 'answered' && reply.unreadable.kind !== 'unreadable'
    ? reply.unreadable
    : { kind: 'not-published' };
}

export async function downloadPackage(
  { address, token }: { address: string; token: string },
  order: Order,
  { onProgress, signal }: { onProgress: (share?: number) => void; signal: AbortSignal },
): Promise<Downloaded> {
  const life = new AbortController();
  const watch = () => setTimeout(() => life.abort('timeout'), STALLED_MS);
  let timer = watch();
  try {
    const response = await fetch(`${address}/v2/feeds/stix/${order.feed}?${parametersOf(order)}`, {
      ...DISCREET,
      headers: { Authorization: `Bearer ${token}` },
      signal: AbortSignal.any([signal, life.signal]),
    });
    if (response.type === 'opaqueredirect') return { kind: 'redirected' };
    const total = Number(response.headers.get('Content-Length'));
    let bytes = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        clearTimeout(timer);
        timer = watch();
        bytes += chunk.length;
        if (Math.max(bytes, total) > LARGEST_DOWNLOAD_BYTES) life.abort('too-large');
        onProgress(total ? Math.min(1, bytes / total) : undefined);
        next.enqueue(chunk);
      },
    });
    // The browser keeps a large blob on disk, and a ZIP must be read from its end.
    return await judged(await new Response(response.body?.pipeThrough(counter)).blob(), response, token);
  } catch {
    return { kind: life.signal.aborted ? life.signal.reason : 'offline' };
  } finally {
    clearTimeout(timer);
  }
}
