import { indicatorCell, textCell } from '@/lib/features/lists/export/cells';
import { csvText } from '@/lib/features/lists/export/files';
import type { Note } from '@/lib/sources/team/note';
import { NOTE_COLUMNS } from '@/lib/sources/team/read-csv';

const timeCell = (time?: number) =>
  time === undefined ? '' : new Date(time).toISOString().replace('T00:00:00.000Z', '');

export const notesCsv = (notes: readonly Note[]): string =>
  csvText(
    NOTE_COLUMNS,
    notes.map(({ subject, verdict = '', text, ticket, author, expires, date }) => [
      indicatorCell(subject),
      verdict,
      ...[text, ticket, author].map(textCell),
      ...[expires, date].map(timeCell),
    ]),
  );
