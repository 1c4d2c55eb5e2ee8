// The two files that hold a whole list, which intake reads back, and the log of what was sent.
import Papa from 'papaparse';
import { CSV_COLUMNS, JSON_FORMAT, type Line, type Statement } from '../line';
import { defang, formatIndicator } from '@/lib/finder';
import type { Sent } from '@/lib/platform/gateway/log';
import { indicatorCell, textCell } from './cells';
import { jsonWithRows } from './json-rows';
import { defangProse, visible } from './prose';
import { findingsWords, isoDay } from './statement-words';

type Columns<Value> = Record<(typeof CSV_COLUMNS)[number], Value>;

// Without it, Excel reads the file in the system's code page.
const BOM = '\ufeff';

const timeOf = ({ checkedAt }: Line) => (checkedAt === undefined ? null : new Date(checkedAt).toISOString());

const registeredOn = ({ registeredAt }: Line) => (registeredAt === undefined ? null : isoDay(registeredAt));

const findingOf = ({ isInboundOnly, checkedAt, isImported, isCleared, confidence, ...said }: Statement) => ({
  ...said,
  ...(isCleared && { cleared: true }),
  confidence: confidence ?? null,
  inbound_only: isInboundOnly ?? false,
  checked_at: new Date(checkedAt).toISOString(),
  imported: isImported ?? false,
});

export function csvText(columns: readonly string[], rows: unknown[][]): string {
  // Some programs split on commas, semicolons and tabs at once.
  const quotes = (value: unknown) => typeof value === 'string' && /[;\t]/.test(value);
  return `${BOM}${Papa.unparse([[...columns], ...rows], { newline: '\r\n', quotes })}\r\n`;
}

/** The rows of a spreadsheet. `guard` keeps each text from being read as a formula, where the format needs that. */
export function cellsOf(
  lines: readonly Line[],
  defanged: boolean,
  guard?: { text: typeof textCell; indicator: typeof indicatorCell },
): (string | number)[][] {
  // A long list repeats a few verdicts, reasons and sources.
  const cells = new Map<string, string>();
  const cell = (text = ''): string => {
    if (!cells.has(text))
      cells.set(text, (guard?.text ?? String)(defanged ? defangProse(visible(text)) : visible(text)));
    return cells.get(text)!;
  };
  return lines.map((line) => {
    const row: Columns<string | number> = {
      indicator: (guard?.indicator ?? String)((defanged ? defang : formatIndicator)(line.indicator)),
      type: line.indicator.type,
      verdict: cell(line.verdict),
      reason: cell(line.reason),
      labels: cell(line.labels.join(', ')),
      checked_at: timeOf(line) ?? '',
      count: line.count,
      sources: cell(line.sources.join(', ')),
      note: cell(line.note),
      findings: cell(findingsWords(line)),
      network: cell(line.network),
      country: cell(line.country),
      registered_at: registeredOn(line) ?? '',
      link: cell(line.link),
    };
    return CSV_COLUMNS.map((column) => row[column]);
  });
}

export const csvOf = (lines: readonly Line[], { defanged }: { defanged: boolean }): string =>
  csvText(CSV_COLUMNS, cellsOf(lines, defanged, { text: textCell, indicator: indicatorCell }));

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

/** `emails` holds the lines of each mail's summary. */
export function jsonOf(
  lines: readonly Line[],
  { name, now, emails = [] }: { name: string; now: number; emails?: string[][] },
): string {
  const rows = lines.map((line): Columns<unknown> & { internal?: true } => ({
    indicator: formatIndicator(line.indicator),
    type: line.indicator.type,
    verdict: line.verdict,
    reason: line.reason,
    labels: line.labels,
    checked_at: timeOf(line),
    count: line.count,
    sources: line.sources,
    note: line.note || null,
    findings: line.statements?.map(findingOf) ?? [],
    network: line.network ?? null,
    country: line.country ?? null,
    registered_at: registeredOn(line),
    link: line.link ?? null,
    ...(line.isInternal && { internal: true }),
  }));
  const head = {
    format: JSON_FORMAT,
    version: 1,
    name,
    exported_at: new Date(now).toISOString(),
    ...(emails.length > 0 && { emails }),
  };
  return jsonWithRows(head, 'indicators', rows);
}
