// Reads lists that are tables. URLhaus and ThreatFox are known by their columns. Of any other table, one column is taken.
import { MINUTE_MS } from '@/lib/intel/durations';
import { cellText, delimiterOf, rowsIn } from '@/lib/platform/delimited';
import type { Judgement } from '../contents';
import { MAX_NAME_LENGTH, textsOf, timeOf } from '../package/properties';
import { entriesOf, valuesOf, type Reading } from './entries';
import { isComment, isOneEntry, linesOf } from './read-lines';

const SAMPLE_ROWS = 50;
const MOST_LABELS = 6;
const VALUE_HEADING = /^(?:indicator|ioc|ioc_value|value|observable)s?$/;
/** Such columns name who reported an entry, or where to read about it. */
const OTHER_HEADING = /ref|link|source|reporter|author|mail|file_?name|^name$|comment|description|note/;

type Row = (heading: string) => string | undefined;
type Format = Omit<Reading, 'entries'> & { columns: string[]; value: string; judge: (row: Row) => Partial<Judgement> };

const labelsOf = (...texts: (string | undefined)[]) =>
  textsOf(
    texts.filter((text) => !/^(?:none|unknown(?: malware)?)$/i.test(text ?? '')),
    MOST_LABELS,
    MAX_NAME_LENGTH,
  );

const FORMATS: Format[] = [
  {
    title: 'URLhaus',
    carries: 'malicious',
    leastWaitMs: 5 * MINUTE_MS,
    columns: ['url', 'url_status', 'urlhaus_link'],
    value: 'url',
    judge: (row) => ({
      labels: labelsOf(row('threat'), ...(row('tags')?.split(',').toReversed() ?? [])),
      title: row('url_status') && `The URL was ${row('url_status')} at the last check`,
      date: timeOf(row('dateadded')),
    }),
  },
  {
    title: 'ThreatFox',
    carries: 'mixed',
    leastWaitMs: 5 * MINUTE_MS,
    columns: ['ioc_value', 'ioc_type', 'confidence_level'],
    value: 'ioc_value',
    judge(row) {
      const confidence = Number(row('confidence_level')) || 0;
      return {
        verdict: confidence >= 75 ? 'malicious' : 'suspicious',
        labels: labelsOf(row('malware_printable'), row('threat_type')),
        confidence,
        date: timeOf(row('first_seen_utc')),
      };
    },
  },
];

/** The column with the values: by its heading, or else the first of those that most often hold one. */
function valueColumn(header: string[], rows: string[][]): number {
  const named = header.findIndex((heading) => VALUE_HEADING.test(heading));
  if (named >= 0) return named;
  const counts = (rows[0] ?? []).map((_, column) =>
    OTHER_HEADING.test(header[column] ?? '') ? 0 : rows.filter((row) => valuesOf(row[column] ?? '').length).length,
  );
  return counts.indexOf(Math.max(1, ...counts));
}

/** Gives nothing if the text is no table. The header may be a comment above the rows. */
export function readTable(whole: string): Reading | undefined {
  const [hint = '', declared] = /^"?sep=(.)"?\r?\n/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const sample = [...linesOf(text.slice(0, 64_000))];
  const firstAt = sample.findIndex((line) => !isComment(line));
  const lines = sample.filter((line) => !isComment(line)).slice(0, SAMPLE_ROWS);
  if (lines.some((line) => /^(?:@@)?\|\|/.test(line))) return undefined;
  const delimiter = declared ?? delimiterOf(lines.at(Math.min(1, lines.length - 1)) ?? '');
  const cellsIn = (line: string, by = delimiter) => (rowsIn(line, by)[0] ?? []).map(cellText);
  const rows = lines.map((line) => cellsIn(line));
  const hasHeader = rows[0]?.every((cell) => !valuesOf(cell).length) ?? false;
  const isEven =
    rows.every(({ length }) => length > 1) || rows.filter(({ length }) => length > 1).length > 0.8 * rows.length;
  if (
    !rows.length ||
    !isEven ||
    (lines.slice(Number(hasHeader)).every(isOneEntry) && !(hasHeader && rows[0]!.length > 1))
  )
    return undefined;

  const comments = sample.slice(0, firstAt).map((line) => line.replace(/^#+\s*/, ''));
  const headerLine = hasHeader ? lines[0]! : (comments.findLast((line) => /[,;|\t]/.test(line)) ?? '');
  const header = cellsIn(headerLine, delimiterOf(headerLine)).map((heading) => heading.toLowerCase());
  const format = FORMATS.find(({ columns }) => columns.every((column) => header.includes(column)));
  const column = format ? header.indexOf(format.value) : valueColumn(header, rows.slice(Number(hasHeader)));
  if (column < 0) return undefined;

  function* entries(): Reading['entries'] {
    for (const line of linesOf(text)) {
      if (isComment(line) || (hasHeader && line === headerLine)) continue;
      const cells = cellsIn(line);
      yield* entriesOf(
        cells[column],
        format?.judge((heading) => cells[header.indexOf(heading)] || undefined),
      );
    }
  }
  return { title: format?.title, carries: format?.carries, leastWaitMs: format?.leastWaitMs, entries: entries() };
}
