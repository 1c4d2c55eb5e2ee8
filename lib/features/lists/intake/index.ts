// Text and files in, distinct indicators out. Nothing here uses the DOM or an extension API.
import { newBudget } from '@/lib/features/documents/limits';
import { withoutNuls } from '@/lib/platform/text';
import { MOST_BYTES, type Intake } from '../entry';
import { messageAbout, type Context } from './context';
import { readFile, readText } from './file';
import { markReferences, newReferences } from './references';
import { intakeOf, newTally } from './tally';

const tooLarge = (what: string): Error =>
  new Error(`${what} is over the limit of ${MOST_BYTES / 1024 / 1024} MB. Split it, or export fewer rows or columns.`);

async function take(source: string, name: string, read: (context: Context) => Promise<void>): Promise<Intake> {
  const [tally, references] = [newTally(), newReferences()];
  try {
    await read({ tally, source, references, depth: 0, budget: newBudget(), readFile });
  } catch (cause) {
    throw new Error(messageAbout(name, cause), { cause });
  }
  markReferences(tally, references);
  return intakeOf(tally);
}

/** The indicators in pasted or selected text, which may itself be a table, JSON or an e-mail's source. */
export async function takeText(text: string, source: string): Promise<Intake> {
  if (text.length > MOST_BYTES || new Blob([text]).size > MOST_BYTES) throw tooLarge('This text');
  return take(source, 'This text', (context) => readText(context, withoutNuls(text)));
}

/** The indicators in a file. Its content decides how it is read. Errors have messages for the user. */
export async function takeFile(file: File): Promise<Intake> {
  if (file.size > MOST_BYTES) throw tooLarge(file.name);
  const buffer = await file.arrayBuffer().catch((cause: unknown) => {
    throw new Error(`${file.name} could not be read. It may be a folder, or have changed. Choose it again.`, { cause });
  });
  return take(file.name, file.name, (context) => readFile(context, new Uint8Array(buffer)));
}
