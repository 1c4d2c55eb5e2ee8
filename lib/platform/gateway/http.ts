// The only code that calls `fetch`. A URL may hold a key, so a redirect is followed only on request, and no error is passed on as it came.
import { failed, type Failed } from '@/lib/intel/findings';

const REPLY_WITHIN_MS = 20_000;
const LARGEST_REPLY_BYTES = 32_000_000;
/** A download may take any time while it moves. */
const STALLED_MS = 60_000;
const LARGEST_DOWNLOAD_BYTES = 1e9;

export type HttpRequest = {
  url: string;
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  json?: object;
  form?: Record<string, string>;
  /** Only for a request that holds no secret. */
  followsRedirects?: boolean;
};
export type Received<Body = string> = {
  state: 'received';
  status: number;
  body: Body;
  retryAfter: string | null;
  headers?: Headers;
  url?: string;
};
export type DownloadOptions = { signal: AbortSignal; onProgress: (share?: number) => void; bytes?: number };

type Limits = { bytes: number; ms: number; restartsTimer?: boolean } & Partial<DownloadOptions>;

async function receive<Body>(
  { url, method = 'GET', headers, json, form, followsRedirects }: HttpRequest,
  limits: Limits,
  read: (response: Response) => Promise<Body>,
): Promise<Received<Body> | Failed> {
  const life = new AbortController();
  const startTimer = () => setTimeout(() => life.abort('timeout'), limits.ms);
  let timer = startTimer();
  try {
    const response = await fetch(url, {
      method,
      headers: { ...headers, ...(json && { 'Content-Type': 'application/json' }) },
      ...(json && { body: JSON.stringify(json) }),
      ...(form && { body: new URLSearchParams(form) }),
      redirect: followsRedirects ? 'follow' : 'manual',
      credentials: 'omit',
      cache: 'no-store',
      referrerPolicy: 'no-referrer',
      signal: limits.signal ? AbortSignal.any([limits.signal, life.signal]) : life.signal,
    });
    const { type, status } = response;
    if (type === 'opaqueredirect' || (status >= 300 && status < 400 && status !== 304))
      return failed({ kind: 'redirected' });
    const total = Number(response.headers.get('Content-Length'));
    let bytes = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        if (limits.restartsTimer) {
          clearTimeout(timer);
          timer = startTimer();
        }
        bytes += chunk.length;
        if (Math.max(bytes, total) > limits.bytes) life.abort('too-large');
        life.signal.throwIfAborted();
        limits.onProgress?.(total ? Math.min(1, bytes / total) : undefined);
        next.enqueue(chunk);
      },
    });
    const body = await read(new Response(response.body?.pipeThrough(counter)));
    return {
      state: 'received',
      status,
      body,
      retryAfter: response.headers.get('Retry-After'),
      headers: response.headers,
      url: response.url,
    };
  } catch {
    return failed({
      kind: limits.signal?.aborted ? 'cancelled' : life.signal.aborted ? life.signal.reason : 'offline',
    });
  } finally {
    clearTimeout(timer);
  }
}

/** Reads a `Retry-After`, which is a number of seconds or a date. */
export function retryAfterSeconds(retryAfter: string | null): number | undefined {
  const seconds = /^\d+$/.test(retryAfter ?? '')
    ? Number(retryAfter)
    : (Date.parse(retryAfter ?? '') - Date.now()) / 1000;
  return seconds > 0 ? Math.ceil(seconds) : undefined;
}

/** The gateway hands this to a call that it has admitted. Neither function throws. */
export const http = {
  request: (request: HttpRequest) =>
    receive(request, { bytes: LARGEST_REPLY_BYTES, ms: REPLY_WITHIN_MS }, (response) => response.text()),

  /** The browser keeps a large blob on disk. */
  download: (request: HttpRequest, options: DownloadOptions) =>
    receive(request, { bytes: LARGEST_DOWNLOAD_BYTES, ms: STALLED_MS, restartsTimer: true, ...options }, (response) =>
      response.blob(),
    ),
};
export type Http = typeof http;
