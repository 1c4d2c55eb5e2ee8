// Our own exports. Only the indicator column counts: a reason or a note may name other hosts.
import { readIndicators } from '@/lib/finder';
import { CSV_COLUMNS, JSON_FORMAT } from '../line';
import type { Batch } from './batch';
import { addField } from './field';
import { walkJson } from './json-strings';
import { eachRow } from './rows';
import { record } from './tally';

const HEAD = 4096;
const [FIRST, SECOND, ...OTHERS] = CSV_COLUMNS.map((column) => `"?${column}"?`);
const HEADER = new RegExp(`^${FIRST}([,;\\t|] ?)${[SECOND, ...OTHERS].join('\\1')}.*\\n?`, 'im');
const FORMAT = new RegExp(`"format"\\s*:\\s*"${JSON_FORMAT}"`);

type Row = { indicator?: unknown; count?: unknown; note?: unknown };

function readRow({ tally, source }: Batch, { indicator, count, note }: Row): void {
  const values = typeof indicator === 'string' ? readIndicators(indicator) : [];
  if (!values.length) tally.remarks.add('Rows with no readable value in the indicator column are left out.');
  const times = Number.isSafeInteger(Number(count)) ? Math.max(1, Number(count)) : 1;
  for (const value of values) record(tally, value, source, times, typeof note === 'string' ? note : undefined);
}

/** Reads the text if it is our CSV export, and says whether it was. */
export function readOwnCsv(batch: Batch, text: string): boolean {
  const header = HEADER.exec(text.slice(0, HEAD));
  if (!header) return false;
  eachRow(text.slice(header.index + header[0].length), header[1]!, (cells) => {
    const cell = (column: (typeof CSV_COLUMNS)[number]) =>
      cells[CSV_COLUMNS.indexOf(column)]?.replace(/^'(?=[-=+@\s])/, '');
    const indicator = cell('indicator')?.trim().replace(/^'/, '');
    // Exports that were joined end to end repeat the header.
    if (!indicator || indicator === CSV_COLUMNS[0]) return;
    readRow(batch, { indicator, count: cell('count'), note: cell('note') });
  });
  return true;
}

function rowsOf(json: string): unknown {
  try {
    return (JSON.parse(json) as { indicators?: unknown }).indicators;
  } catch {
    return undefined;
  }
}

/** Reads the JSON if it is our export, and says whether it was. */
export function readOwnJson(batch: Batch, json: string): boolean {
  if (!FORMAT.test(json.slice(0, HEAD) + json.slice(-HEAD))) return false;
  const rows = rowsOf(json);
  if (Array.isArray(rows)) {
    for (const row of rows) readRow(batch, row ?? {});
    return true;
  }
  batch.tally.remarks.add(
    'This export is cut off or was edited, so its indicators are taken without counts and notes.',
  );
  walkJson(json, {
    value(value, levels) {
      if (levels.at(-1)!.key === 'indicator') addField(batch, value, 'listed');
    },
  });
  return true;
}
