// Our own exports. Only the indicator column counts: a reason or a note may name other hosts.
import { readIndicators } from '@/lib/finder';
import { NOTHING_OWN } from '@/lib/intel/addresses';
import { guard } from '@/lib/intel/guard';
import { linkWithoutTokens } from '@/lib/intel/url-secrets';
import { MOST_SOURCES } from '../entry';
import { JSON_FORMAT } from '../line';
import type { Batch } from './batch';
import { addField } from './field';
import { walkJson } from './json-strings';
import { importedFrom } from './own-findings';
import { eachRow } from '@/lib/platform/delimited';
import { addEntry } from './tally';

const LONGEST_NAME = 120;
const LONGEST_SUMMARY = 3000;
const HEAD = 4096;
/** A table with these headings is ours, even if a spreadsheet has moved, renamed or dropped others. */
const OWN_HEADINGS = ['indicator', 'type', 'verdict', 'reason', 'labels', 'checked_at'];
const FORMAT = new RegExp(`"format"\\s*:\\s*"${JSON_FORMAT}"`);

type Row = Partial<Record<'indicator' | 'verdict' | 'internal' | 'count' | 'note' | 'sources' | 'link', unknown>>;

/** The JSON says so in a key of its own. The CSV has only its verdict column. */
const saysInternal = ({ internal, verdict }: Row) => internal === true || verdict === 'Not sent';

function readRow({ tally, source }: Batch, row: Row): void {
  const { indicator, count, note, sources, link } = row;
  const values = typeof indicator === 'string' ? readIndicators(indicator) : [];
  if (!values.length) tally.remarks.add('Rows with no readable value in the indicator column are left out.');
  const times = Number.isSafeInteger(Number(count)) ? Math.max(1, Number(count)) : 1;
  const places = Array.isArray(sources)
    ? sources.filter((each) => typeof each === 'string').map((each) => each.slice(0, LONGEST_NAME))
    : [];
  for (const value of values) {
    const { imported, unreadable } = 'findings' in row ? importedFrom(row, value) : { imported: [], unreadable: 0 };
    if (imported.length)
      tally.remarks.add('Verdicts from the file are marked “imported”. Check the rows to get your own.');
    if (unreadable) tally.remarks.add('Some verdicts in the file are damaged, and are left out.');
    addEntry(tally, {
      indicator: value,
      count: times,
      sources: places.length ? places.slice(0, MOST_SOURCES) : [source],
      ...(saysInternal(row) && !guard(value, NOTHING_OWN) && { wasWithheld: true }),
      note: typeof note === 'string' && note ? note : undefined,
      link: typeof link === 'string' ? linkWithoutTokens(link) : undefined,
      imported: imported.length ? imported : undefined,
    });
  }
}

const headingOf = (cell: string) => cell.replaceAll('"', '').trim().toLowerCase().replace(/[ -]/g, '_');

function headerIn(text: string) {
  for (const { 0: line, index } of text.slice(0, HEAD).matchAll(/.+\n?/g)) {
    const [sign = ','] = /[,;\t|]/.exec(line) ?? [];
    const [headings, end] = [line.split(sign).map(headingOf), index + line.length];
    if (!OWN_HEADINGS.every((heading) => headings.includes(heading))) continue;
    // A space after each delimiter would hide the quote that opens a cell.
    const isSpaced = line.includes(`${sign} `) && text[text.indexOf(sign, end) + 1] === ' ';
    return { headings, end, delimiter: isSpaced ? `${sign} ` : sign };
  }
  return undefined;
}

/** Reads the text if it is our CSV export, and says whether it was. */
export function readOwnCsv(batch: Batch, text: string): boolean {
  const header = headerIn(text);
  if (!header) return false;
  eachRow(text.slice(header.end), header.delimiter, (cells) => {
    const cell = (heading: string) => cells[header.headings.indexOf(heading)]?.replace(/^'(?=[-=+@\s])/, '');
    const indicator = cell('indicator')?.trim().replace(/^'/, '');
    // Exports that were joined end to end repeat the header.
    if (!indicator || indicator === 'indicator') return;
    readRow(batch, { indicator, verdict: cell('verdict')?.trim(), count: cell('count'), note: cell('note') });
  });
  return true;
}

/** Each mail is the lines of its summary. They stay text, and no indicator is taken from them. */
function readMails({ tally }: Batch, emails: unknown): void {
  for (const lines of Array.isArray(emails) ? emails.filter(Array.isArray) : []) {
    const summary = lines.filter((line) => typeof line === 'string').join(' · ');
    if (summary) tally.remarks.add(`E-mail, as the list’s author saw it. ${summary.slice(0, LONGEST_SUMMARY)}`);
  }
}

function parsed(json: string): { indicators?: unknown; name?: unknown; emails?: unknown } {
  try {
    return JSON.parse(json);
  } catch {
    return {};
  }
}

/** Reads the JSON if it is our export, and says whether it was. */
export function readOwnJson(batch: Batch, json: string): boolean {
  if (!FORMAT.test(json.slice(0, HEAD) + json.slice(-HEAD))) return false;
  const { indicators: rows, name, emails } = parsed(json);
  if (Array.isArray(rows)) {
    if (typeof name === 'string') batch.tally.name = name.trim().slice(0, LONGEST_NAME) || undefined;
    readMails(batch, emails);
    for (const row of rows) readRow(batch, Object(row));
    return true;
  }
  batch.tally.remarks.add('This export is cut off or was edited, so its indicators are read without counts and notes.');
  walkJson(json, {
    value(value, levels) {
      if (levels.at(-1)!.key === 'indicator') addField(batch, value, 'listed');
    },
  });
  return true;
}
