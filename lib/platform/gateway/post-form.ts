// Sends the file of an upload that the gateway has admitted. It needs XHR, because `fetch` does not tell how much has
// gone, and so it runs in a document and not in the worker.
import { failed, type Failed } from '@/lib/intel/findings';
import type { Received } from './http';

/** An upload may take any time while it moves. The last bytes can sit in a buffer long after they were counted. */
const STALLED_MS = 3 * 60_000;
const REPLY_WITHIN_MS = 10 * 60_000;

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

export async function postForm(
  url: URL,
  form: FormData,
  onProgress: (share: number) => void,
): Promise<Received | Failed> {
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
    request.addEventListener('abort', () => resolve(failed({ kind: 'timeout' })));
    // The browser reports a blocked redirect as a network error, and names the cause just after.
    view.document.addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
      if (effectiveDirective === 'connect-src') resolve(failed({ kind: 'redirected' }));
    });
    request.addEventListener('error', () => setTimeout(() => resolve(failed({ kind: 'offline' })), 200));
    request.addEventListener('load', () => {
      const { responseURL, status, responseText: body } = request;
      resolve(
        responseURL === url.href
          ? { state: 'received', status, body, retryAfter: request.getResponseHeader('Retry-After') }
          : failed({ kind: 'redirected' }),
      );
    });
    request.open('POST', url);
    request.setRequestHeader('Accept', 'application/json');
    allow(STALLED_MS);
    request.send(form);
  });
}
