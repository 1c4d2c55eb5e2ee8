// Lines, cells and strings are gathered into one text for the finder, which is faster and lets it see neighbours.
import { readValue, findIndicators, type Found, type Indicator } from '@/lib/finder';
import { ELLIPSIS, withoutCuts } from './cuts';
import { record, type Tally } from './tally';

const BATCH_LENGTH = 256 * 1024;
const LONGEST_CLAIM = 64 * 1024;

/** A stretch that looks like nothing but values. If it is, they are taken at their word and not judged. */
type Claim = { start: number; end: number };

export type Batch = { tally: Tally; source: string; lines: string[]; length: number; claims: Claim[] };

export const newBatch = (tally: Tally, source: string): Batch => ({ tally, source, lines: [], length: 0, claims: [] });

function readEach(items: string[]): Indicator[] | undefined {
  const values: Indicator[] = [];
  for (const item of items) {
    const value = readValue(item);
    if (value) values.push(value);
    else if (item) return undefined;
  }
  return values;
}

function atItsWord(written: string, finds: Found[]): Indicator[] | undefined {
  if (finds[0] && finds[0].end - finds[0].start === written.length) return finds;
  if (ELLIPSIS.test(written)) return undefined;
  if (/\s/.test(written)) return readEach(written.split(/[,;]?\s+/)) ?? readEach(written.split(/[\s,;]+/));
  // A URL keeps its commas, unless another indicator follows one outside the query.
  const isSeveral = finds.length > 1 && !finds[0]!.value.includes('?');
  return (isSeveral ? undefined : readEach([written])) ?? readEach(written.split(/[,;]/));
}

export function flush(batch: Batch): void {
  const { tally, source, lines, claims } = batch;
  // Word and web pages put no-break spaces between the words that the finder takes as cues.
  const text = lines.join('\n').replaceAll('\u00a0', ' ');
  const { whole, cutShort } = withoutCuts(text, findIndicators(text));
  tally.cutShort += cutShort;
  let next = 0;
  for (const { start, end } of claims) {
    while (next < whole.length && whole[next]!.start < start) record(tally, whole[next++]!, source);
    const first = next;
    while (next < whole.length && whole[next]!.start < end) next++;
    const finds = whole.slice(first, next);
    for (const value of atItsWord(text.slice(start, end), finds) ?? finds) record(tally, value, source);
  }
  while (next < whole.length) record(tally, whole[next++]!, source);
  Object.assign(batch, { lines: [], length: 0, claims: [] });
}

/** Adds a line. What lies between `from` and `to` is claimed to be nothing but values. */
export function addLine(batch: Batch, line: string, from = 0, to = from): void {
  if (to > from && to - from < LONGEST_CLAIM) batch.claims.push({ start: batch.length + from, end: batch.length + to });
  // A very long line goes in pieces, so that its finds are not all held at once. No indicator spans these breaks.
  const breaks = line.length > BATCH_LENGTH ? /(?<=\w) (?=\w)|["<\t]|,(?=\d+\.\d+\.\d+\.\d)/g : undefined;
  let start = 0;
  do {
    if (breaks) breaks.lastIndex = start + BATCH_LENGTH;
    const end = breaks?.exec(line)?.index ?? line.length;
    batch.lines.push(line.slice(start, end));
    batch.length += end - start + 1;
    if (batch.length > BATCH_LENGTH) flush(batch);
    start = end;
  } while (start < line.length);
}

/** Visits the lines without holding them all. */
export function eachLine(text: string, visit: (line: string) => void): void {
  for (let start = 0; start < text.length;) {
    const end = text.indexOf('\n', start);
    visit(text.slice(start, end < 0 ? undefined : end));
    start = end + 1 || text.length;
  }
}
