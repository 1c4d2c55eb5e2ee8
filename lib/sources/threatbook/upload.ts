// Sends a file. It takes XHR, since `fetch` does not tell how much has gone, and so needs a document to run in.
import { z } from 'zod';
import type { Consent, Uploaded } from '@/lib/features/files/file';
import type { Problem } from '@/lib/intel/problem';
import { interpret, type Credentials } from './exchange';
import { count, payload, scalars } from './replies/fields';
import { onlyWordIn, PERIODS } from './refusals';
import type { Received } from '@/lib/platform/gateway/http';

/** An upload may take any time while it moves. The last bytes can sit in a buffer long after they were counted. */
const STALLED_MS = 3 * 60_000;
const REPLY_WITHIN_MS = 10 * 60_000;

const schema = z.object({ ...scalars('sha256', 'permalink', 'msg'), response_code: count });

type View = Window & typeof globalThis;

/**
 * When a connection that was used before drops, the browser sends the request again and tells no one. A credentialless
 * frame shares no connections, so an upload from one is sent once.
 */
function frameOfItsOwn(): Promise<View> {
  const frame = Object.assign(document.createElement('iframe'), { credentialless: true, src: location.pathname });
  return new Promise((resolve) =>
    document.body.appendChild(frame).addEventListener('load', () => resolve(frame.contentWindow as View)),
  );
}

/** XHR follows redirects. This policy stops it at one to another host, before the file or the key goes there. */
function confine({ document }: View, { origin, hostname }: URL): void {
  // A policy cannot name an IPv6 address.
  if (hostname.startsWith('[')) return;
  document.head.append(
    Object.assign(document.createElement('meta'), {
      httpEquiv: 'Content-Security-Policy',
      content: `connect-src ${origin}`,
    }),
  );
}

async function post(url: URL, form: FormData, onProgress: (share: number) => void): Promise<Received | Problem> {
  const view = await frameOfItsOwn();
  confine(view, url);
  return new Promise((resolve) => {
    const request = new view.XMLHttpRequest();
    let timer: ReturnType<typeof setTimeout>;
    function allow(ms: number): void {
      clearTimeout(timer);
      timer = setTimeout(() => request.abort(), ms);
    }
    request.upload.addEventListener('progress', ({ loaded, total }) => {
      allow(loaded < total ? STALLED_MS : REPLY_WITHIN_MS);
      onProgress(loaded / total);
    });
    request.addEventListener('abort', () => resolve({ kind: 'timeout' }));
    // The browser reports a blocked redirect as a network error, and names the cause just after.
    view.document.addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
      if (effectiveDirective === 'connect-src') resolve({ kind: 'redirected' });
    });
    request.addEventListener('error', () => setTimeout(() => resolve({ kind: 'offline' }), 200));
    request.addEventListener('load', () => {
      const { responseURL, status, responseText: text } = request;
      resolve(
        responseURL === url.href
          ? { status, text, retryAfter: request.getResponseHeader('Retry-After') }
          : { kind: 'redirected' },
      );
    });
    request.open('POST', url);
    request.setRequestHeader('Accept', 'application/json');
    allow(STALLED_MS);
    request.send(form);
  });
}

export async function upload(
  { address, key }: Credentials,
  file: File,
  { sandbox, runSeconds }: Consent,
  onProgress: (share: number) => void,
): Promise<Uploaded> {
  const parameters = new URLSearchParams({
    apikey: key,
    ...(sandbox && { sandbox_type: sandbox }),
    run_time: String(runSeconds),
  });
  const form = new FormData();
  form.append('file', file);
  const received = await post(new URL(`${address}/v2/file/upload?${parameters}`), form, onProgress);
  if ('kind' in received) return { state: 'failed', failure: received };

  const reply = interpret(received, key);
  if (reply.state === 'nothing') return { state: 'failed', failure: { kind: 'unreadable' } };
  if (reply.state === 'not-checked') return { state: 'failed', failure: reply.problem };

  const { sha256, permalink, response_code: code, msg } = schema.parse(payload(reply.body));
  const accepted = { state: 'accepted', sha256: sha256?.toLowerCase(), permalink } as const;
  if (reply.state === 'in-progress') return accepted;
  if (reply.isPartial) return { ...accepted, partial: onlyWordIn(msg ?? '', ['rate', ...PERIODS]) ?? 'unnamed' };
  return sha256 || code === 200 ? accepted : { state: 'failed', failure: reply.unreadable };
}
