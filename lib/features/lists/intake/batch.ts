// Lines, cells and strings are gathered into one text for the finder, which is faster and lets it see neighbours.
import { readValue, findIndicators, type Found, type Indicator } from '@/lib/finder';
import { findEncoded, outside } from '@/lib/intel/encoded';
import { isAddress } from '@/lib/intel/indicator';
import { hasEllipsis, withoutCuts } from '@/lib/intel/truncated';
import { record, recordDecoded, type Tally } from './tally';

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

/** The finder passes over such a hash only if it is a piece of a longer one, or encoded text. */
const HASH = /^(?!\d+$|[a-f]+$)[\da-f]+$/i;

/** A name beside a hash is usually that of the file, so it needs the same evidence as in prose. */
const isHashAndName = (written: string): boolean =>
  /^[\da-f]{32,64}[\s,;]+\S+$|^\S+[\s,;]+[\da-f]{32,64}$/i.test(written);

/** Whether an address is the start of a network or of a range. */
function startsRange(text: string, found: Found): boolean {
  if (!isAddress(found) || found.port !== undefined) return false;
  const range = /^(?:\[?\/\]?(\d{1,3})\b| ?[-–] ?(?:\d{1,3}(?:\[?\.\]?\d{1,3}){3}|(?<! )\d{1,3}(?![\w.:-])))/.exec(
    text.slice(found.end, found.end + 30),
  );
  return range !== null && range[1] !== (found.type === 'ipv4' ? '32' : '128');
}

function atItsWord(written: string, finds: Found[]): Indicator[] | undefined {
  if (finds[0] && finds[0].end - finds[0].start === written.length) return finds;
  if (HASH.test(written) || hasEllipsis(written) || isHashAndName(written)) return undefined;
  if (/\s/.test(written)) return readEach(written.split(/[,;]?\s+/)) ?? readEach(written.split(/[\s,;]+/));
  // A URL keeps its commas, unless another indicator follows one outside the query.
  const isSeveral = finds.length > 1 && !finds[0]!.value.includes('?');
  return (isSeveral ? undefined : readEach([written])) ?? readEach(written.split(/[,;]/));
}

export function flush(batch: Batch): void {
  const { tally, source, lines, claims } = batch;
  // Word and web pages put no-break spaces between the words that the finder takes as cues.
  const text = lines.join('\n').replaceAll('\u00a0', ' ');
  const all = findIndicators(text);
  const encoded = findEncoded(text, all);
  const { whole, cutShort } = withoutCuts(text, outside(all, encoded));
  tally.cutShort += cutShort;
  tally.ranges += whole.filter((found) => startsRange(text, found)).length;
  let next = 0;
  for (const { start, end } of claims) {
    while (next < whole.length && whole[next]!.start < start) record(tally, whole[next++]!, source);
    const first = next;
    while (next < whole.length && whole[next]!.start < end) next++;
    const finds = whole.slice(first, next);
    // A line that holds part of a wrapped value says nothing on its own.
    const isPart = (whole[first - 1]?.end ?? 0) > start || (finds.at(-1)?.end ?? 0) > end;
    const values = isPart ? undefined : atItsWord(text.slice(start, end), finds);
    for (const value of values ?? finds) record(tally, value, source);
  }
  while (next < whole.length) record(tally, whole[next++]!, source);
  for (const decoded of encoded) recordDecoded(tally, source, decoded);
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
