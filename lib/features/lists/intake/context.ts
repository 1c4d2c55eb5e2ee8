// What the readers of one file share, as they go down into its attachments.
import { MOST_NESTING, type Budget } from '@/lib/features/documents/limits';
import { Unreadable } from '@/lib/features/documents/piece';
import { TooManyError } from '../entry';
import type { References } from './references';
import type { Tally } from './tally';

export type Context = {
  tally: Tally;
  /** The file, and the way to the part of it that is being read: `mail.eml › invoice.pdf`. */
  source: string;
  depth: number;
  budget: Budget;
  /** It is missing inside a mail, where every link is what the analyst is after. */
  references?: References;
  /** Tells the mail that is being read of the links and QR codes in it. */
  onLink?: (target: string, text?: string) => void;
  onQrCode?: () => void;
  /** Reads a file of any kind. It is passed along, because files and mails can hold each other. */
  readFile: (context: Context, bytes: Uint8Array, isMessage?: boolean) => Promise<void>;
};

export const within = (source: string, ...places: (string | undefined)[]): string =>
  [source, ...places].filter(Boolean).join(' › ');

export function messageAbout(name: string, error: unknown): string {
  if (error instanceof TooManyError) return error.message;
  return `${name} is ${error instanceof Unreadable ? error.message : `damaged, and could not be read (${error}).`}`;
}

/** Reads a part of a file. If that fails, it costs only that part, and leaves a remark. */
export async function readPart(context: Context, read: () => Promise<void>): Promise<void> {
  try {
    await read();
  } catch (error) {
    if (error instanceof TooManyError) throw error;
    context.tally.remarks.add(messageAbout(context.source, error));
  }
}

export function readAttachment(outer: Context, name: string, bytes: Uint8Array, isMessage = false): Promise<void> {
  const context = { ...outer, source: within(outer.source, name), depth: outer.depth + 1 };
  if (context.depth <= MOST_NESTING) return readPart(context, () => context.readFile(context, bytes, isMessage));
  outer.tally.remarks.add(`Messages and files that are attached more than ${MOST_NESTING} deep are not read.`);
  return Promise.resolve();
}
