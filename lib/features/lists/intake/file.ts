// Sends a file or a text to the reader for its kind.
import { piecesOfFile, piecesOfText } from '@/lib/features/documents';
import { checkText, kindOfFile } from '@/lib/features/documents/file-kind';
import { isMail, messagesIn, parseEml } from '@/lib/features/documents/mail/eml';
import { Unreadable } from '@/lib/features/documents/piece';
import { withoutQuotedPrintable } from '@/lib/finder';
import { textOf } from '@/lib/platform/text';
import { readPart, within, type Context } from './context';
import { readDocument } from './document';
import { readMail } from './mail';
import { readPieces } from './pieces';
import { noteReferences } from './references';

const SCRIPT = /\.(?:js|jse|mjs|vbs|vbe|wsf)$/i;

async function readMailbox(context: Context, bytes: Uint8Array): Promise<void> {
  const messages = messagesIn(bytes);
  if (messages.length === 1) return readMail(context, await parseEml(messages[0]!));
  for (const [at, message] of messages.entries()) {
    const each = { ...context, source: within(context.source, `message ${at + 1}`) };
    await readPart(each, async () => readMail(each, await parseEml(message)));
  }
}

export async function readText(
  context: Context,
  written: string,
  bytes?: Uint8Array,
  isMessage = false,
): Promise<void> {
  const { tally, source, references } = context;
  const lines = written.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  if (isMessage || isMail(lines, source)) {
    // Parts have their own character sets and attachments their own line ends, so bytes are best unless an editor has
    // saved them again.
    const isAsSent = bytes?.includes(0x0a) && /^[\w-]{2}/.test(String.fromCharCode(...bytes.subarray(0, 2)));
    return readMailbox(context, bytes && isAsSent ? bytes : new TextEncoder().encode(lines.trimStart()));
  }
  const text = withoutQuotedPrintable(lines);
  const pieces = context.depth && SCRIPT.test(source) ? [{ kind: 'code', text } as const] : piecesOfText(text, source);
  if (pieces) return readPieces(context, pieces);
  if (references) noteReferences(references, text);
  readDocument(tally, source, text);
}

export async function readFile(context: Context, bytes: Uint8Array, isMessage = false): Promise<void> {
  const kind = kindOfFile(bytes);
  if (kind === 'text') {
    const text = textOf(bytes);
    checkText(bytes, text);
    return readText(context, text, bytes, isMessage);
  }
  if (kind === 'outlook') {
    const { parseMsg } = await import('@/lib/features/documents/mail/msg');
    return readMail(context, await parseMsg(bytes));
  }
  const pieces = await piecesOfFile(kind, bytes, context.budget);
  if (!context.depth && Array.isArray(pieces) && !pieces.length)
    throw new Unreadable('a picture with no QR code that can be read. Text in pictures is not read: paste it instead.');
  await readPieces(context, pieces);
}
