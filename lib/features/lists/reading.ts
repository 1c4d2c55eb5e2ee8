// Has text and files read on another thread. A file that hangs or crashes that thread costs only itself.
import { LONGEST_READING_MS } from '@/lib/features/documents/limits';
import type { Intake } from './entry';

export type Input = { text: string; source: string; files: File[] };
export type Request = { file: File } | { text: string; source: string };
export type Reading = { intake?: Intake; error?: string };

/** What the text gave, and what each file gave. */
export type Read = Reading & { files: Reading[] };

function ask(thread: Worker, request: Request, signal?: AbortSignal): Promise<Reading> {
  const name = 'file' in request ? request.file.name : 'This text';
  const { port1, port2 } = new MessageChannel();
  const life = new AbortController();
  return new Promise<Reading>((resolve, reject) => {
    signal?.throwIfAborted();
    const timer = setTimeout(
      () =>
        resolve({
          error: `${name} was not read within the limit of ${LONGEST_READING_MS / 60_000} minutes. It may be damaged or too large.`,
        }),
      LONGEST_READING_MS,
    );
    life.signal.addEventListener('abort', () => clearTimeout(timer));
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: life.signal });
    port1.addEventListener('message', ({ data }) => resolve(data));
    thread.addEventListener(
      'error',
      () => resolve({ error: `${name} could not be read. It may be too large for the available memory.` }),
      { signal: life.signal },
    );
    port1.start();
    thread.postMessage(request, [port2]);
  }).finally(() => {
    life.abort();
    port1.close();
  });
}

export async function readInput({ text, source, files }: Input, signal?: AbortSignal): Promise<Read> {
  let thread: Worker | undefined;
  async function read(request: Request): Promise<Reading> {
    thread ??= new Worker(new URL('./reading-thread.ts', import.meta.url), { type: 'module' });
    const reading = await ask(thread, request, signal);
    if (reading.error) {
      thread.terminate();
      thread = undefined;
    }
    return reading;
  }
  try {
    const result: Read = { ...(text.trim() ? await read({ text, source }) : {}), files: [] };
    for (const file of files) result.files.push(await read({ file }));
    return result;
  } finally {
    thread?.terminate();
  }
}
