// The two files that hold a whole list, which intake reads back, and the log of what was sent.
import Papa from 'papaparse';
import { CSV_COLUMNS, JSON_FORMAT, type Line } from '../line';
import { defang, formatIndicator } from '@/lib/finder';
import type { Sent } from '@/lib/platform/gateway/log';
import { indicatorCell, textCell } from './cells';
import { jsonWithRows } from './json-rows';
import { defangProse, visible } from './prose';

type Columns<Value> = Record<(typeof CSV_COLUMNS)[number], Value>;

// Without it, Excel reads the file in the system's code page.
const BOM = '\ufeff';

const timeOf = ({ checkedAt }: Line) => (checkedAt === undefined ? null : new Date(checkedAt).toISOString());

function csvText(columns: readonly string[], rows: unknown[][]): string {
  // Some programs split on commas, semicolons and tabs at once.
  const quotes = (value: unknown) => typeof value === 'string' && /[;\t]/.test(value);
  return `${BOM}${Papa.unparse([[...columns], ...rows], { newline: '\r\n', quotes })}\r\n`;
}

export function csvOf(lines: readonly Line[], { defanged }: { defanged: boolean }): string {
  // A long list repeats a few verdicts, reasons and sources.
  const cells = new Map<string, string>();
  const cell = (text: string): string => {
    if (!cells.has(text)) cells.set(text, textCell(defanged ? defangProse(visible(text)) : visible(text)));
    return cells.get(text)!;
  };
  const rows = lines.map((line) => {
    const row: Columns<string | number> = {
      indicator: indicatorCell((defanged ? defang : formatIndicator)(line.indicator)),
      type: line.indicator.type,
      verdict: cell(line.verdict),
      reason: cell(line.reason),
      labels: cell(line.labels.join(', ')),
      checked_at: timeOf(line) ?? '',
      count: line.count,
      sources: cell(line.sources.join(', ')),
      note: cell(line.note ?? ''),
    };
    return CSV_COLUMNS.map((column) => row[column]);
  });
  return csvText(CSV_COLUMNS, rows);
}

export const sentLogCsv = (log: readonly Sent[]): string =>
  csvText(
    ['time', 'action', 'to', 'endpoint', 'sent', 'result'],
    log.map(({ at, cause, to, endpoint, what, result }) => [
      new Date(at).toISOString(),
      cause,
      textCell(to),
      endpoint,
      indicatorCell(visible(what)),
      result ?? '',
    ]),
  );

export function jsonOf(lines: readonly Line[], { name, now }: { name: string; now: number }): string {
  const rows = lines.map((line): Columns<unknown> => ({
    indicator: formatIndicator(line.indicator),
    type: line.indicator.type,
    verdict: line.verdict,
    reason: line.reason,
    labels: line.labels,
    checked_at: timeOf(line),
    count: line.count,
    sources: line.sources,
    note: line.note || null,
  }));
  const head = { format: JSON_FORMAT, version: 1, name, exported_at: new Date(now).toISOString() };
  return jsonWithRows(head, 'indicators', rows);
}
