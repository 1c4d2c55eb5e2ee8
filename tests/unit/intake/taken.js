import { takeFile, takeText } from '@/lib/features/lists/intake';
import { formatIndicator } from '@/lib/finder';

export const valuesOf = ({ entries }) => entries.map(({ indicator }) => formatIndicator(indicator));
export const takeSaved = (content, name = 'export.csv') => takeFile(new File([content], name));
export const fromFile = async (content, name) => valuesOf(await takeSaved(content, name));
export const fromText = async (text) => valuesOf(await takeText(text, 'Pasted'));

export const utf16 = (text) => Buffer.from(text, 'utf16le');
export const SHA256 = 'ab12'.repeat(16);

/** Rows as Excel writes them: quoted only where they must be. */
export const delimited = (rows, delimiter = ',', newline = '\r\n') =>
  rows
    .map((row) =>
      row
        .map((cell) => (cell.includes(delimiter) || /["\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))
        .join(delimiter),
    )
    .join(newline) + newline;

const readingOf = (taken) =>
  taken.then(
    (intake) => ({ intake }),
    ({ message }) => ({ error: message }),
  );

/** What the workbench gets from its reading thread. */
export const readAll = async ({ text, source, files }) => ({
  ...(text.trim() ? await readingOf(takeText(text, source)) : {}),
  files: await Promise.all(files.map((file) => readingOf(takeFile(file)))),
});
