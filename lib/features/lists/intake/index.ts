// Text and files in, distinct indicators out. Nothing here uses the DOM or an extension API.
import { MOST_BYTES, type Intake } from '../entry';
import { refusalOf } from './binary';
import { decode } from './decode';
import { readDocument } from './document';
import { isMail, readMail } from './mail';
import { intakeOf, newTally } from './tally';

const tooLarge = (what: string): Error =>
  new Error(`${what} is over the limit of ${MOST_BYTES / 1024 / 1024} MB. Split it, or export fewer rows or columns.`);

async function take(text: string, source: string, bytes?: Uint8Array): Promise<Intake> {
  const tally = newTally();
  const lines = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  if (isMail(lines, source)) await readMail(tally, source, lines, bytes);
  else readDocument(tally, source, lines);
  return intakeOf(tally);
}

/** The indicators in pasted or selected text, which may itself be a table, JSON or an e-mail's source. */
export async function takeText(text: string, source: string): Promise<Intake> {
  if (text.length > MOST_BYTES || new Blob([text]).size > MOST_BYTES) throw tooLarge('This text');
  return take(text, source);
}

/** The indicators in a file. Its content decides how it is read. Errors have messages for the user. */
export async function takeFile(file: File): Promise<Intake> {
  if (file.size > MOST_BYTES) throw tooLarge(file.name);
  const buffer = await file.arrayBuffer().catch((cause: unknown) => {
    throw new Error(`${file.name} could not be read. It may be a folder, or have changed. Choose it again.`, { cause });
  });
  const bytes = new Uint8Array(buffer);
  const text = decode(bytes);
  const refusal = refusalOf(bytes, text);
  if (refusal) throw new Error(`${file.name} is ${refusal}`);
  return take(text, file.name, bytes);
}
