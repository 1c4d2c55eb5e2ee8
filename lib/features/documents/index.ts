// Chooses the reader for a document. The large ones are loaded only when a file needs them.
import { isCalendar, readCalendar } from './calendar';
import type { FileKind } from './file-kind';
import { isHtml, readHtml } from './html';
import type { Budget } from './limits';
import { isOpenIoc, readOpenIoc } from './open-ioc';
import type { Pieces } from './piece';

const READERS = {
  pdf: async () => (await import('./pdf/read')).readPdf,
  workbook: async () => (await import('./office/workbook')).readWorkbook,
  word: async () => (await import('./office/word')).readWord,
  picture: async () => (await import('./picture')).readPicture,
};

export const piecesOfFile = async (
  kind: Exclude<FileKind, 'text' | 'outlook'>,
  bytes: Uint8Array,
  budget: Budget,
): Promise<Pieces> => (await READERS[kind]())(bytes, budget);

/** The pieces of a text that has markup. Any other text has none. */
export function piecesOfText(text: string, name: string): Pieces | undefined {
  if (isCalendar(text)) return readCalendar(text);
  if (isOpenIoc(text)) return readOpenIoc(text);
  return isHtml(text, name) ? readHtml(text) : undefined;
}
