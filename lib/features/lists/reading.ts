// Runs on a thread of its own, so that reading 50 MB does not freeze the workbench.

import type { Intake } from './entry';
import { takeFile, takeText } from './intake';

export type Input = { text: string; source: string; files: File[] };

export type Reading = { intake?: Intake; error?: string };

/** What the text gave, and what each file gave. A file that cannot be read does not cost the others. */
export type Read = Reading & { files: Reading[] };

const readingOf = (taken: Promise<Intake>): Promise<Reading> =>
  taken.then(
    (intake) => ({ intake }),
    // `messageOf` in `lib/messages` comes with the extension's API, which this thread does not have.
    (error) => ({ error: error instanceof Error ? error.message : String(error) }),
  );

export async function readAll({ text, source, files }: Input): Promise<Read> {
  const read: Read = { ...(text.trim() ? await readingOf(takeText(text, source)) : {}), files: [] };
  for (const file of files) read.files.push(await readingOf(takeFile(file)));
  return read;
}

export function answerIntake(): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A worker has no target origin.
  addEventListener('message', async ({ data }) => postMessage(await readAll(data)));
}
