import type { Problem } from '@/lib/intel/problem';

const TIMEOUT_MS = 20_000;
const LARGEST_REPLY_BYTES = 32_000_000;

export const DISCREET = {
  redirect: 'manual',
  credentials: 'omit',
  cache: 'no-store',
  referrerPolicy: 'no-referrer',
} as const;

export type Received = { status: number; text: string; retryAfter: string | null };

async function readText(response: Response): Promise<string | undefined> {
  const reader = response.body?.getReader();
  if (!reader) return '';
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes += chunk.value.length;
    if (bytes > LARGEST_REPLY_BYTES) return void reader.cancel();
    text += decoder.decode(chunk.value, { stream: true });
  }
  return text + decoder.decode();
}

/** The URL holds the key, so no redirect is followed and no error is passed on as it came. */
export async function request(url: string, method: 'GET' | 'POST', body?: object): Promise<Received | Problem> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method,
      ...(body && { body: JSON.stringify(body) }),
      headers: { Accept: 'application/json', ...(body && { 'Content-Type': 'application/json' }) },
      ...DISCREET,
      signal,
    });
    const { type, status, headers } = response;
    if (type === 'opaqueredirect' || (status >= 300 && status < 400)) return { kind: 'redirected' };
    const text = await readText(response);
    return text === undefined ? { kind: 'too-large' } : { status, text, retryAfter: headers.get('Retry-After') };
  } catch {
    return { kind: signal.aborted ? 'timeout' : 'offline' };
  }
}
