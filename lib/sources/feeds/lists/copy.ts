// Turns the bytes of a list into stored entries, which nothing reads until the list's state names them.
import { ZipReader } from '@zip.js/zip.js/lib/zip-core-reader.js';
import { readValue } from '@/lib/finder';
import { distinctSizes, firstAddressOf, isReserved, rangeKey, type RangeSize } from '@/lib/intel/ranges';
import { textOf } from '@/lib/platform/text';
import { createStager, stage } from '../applying';
import { LARGEST_LIST_BYTES, type PackageFault } from '../contents';
import { readerOf } from '../package/documents';
import { PackageError } from '../package/package-error';
import { createTimeSlicer } from '../package/time-slicer';
import { entryLine } from '../store/records';
import { isIndexed, withIndexes } from '../store/search';
import { countValues, merge, segmentsToMerge } from '../store/segments';
import type { Entry, Reading } from './entries';
import { isJson, readJson } from './read-json';
import { isComment, linesOf, readLines } from './read-lines';
import { readTable } from './read-table';
import { blankCopy, type Copy } from './state';

export type Options = { onProgress: (share: number) => void; signal: AbortSignal };
export type Faulty = { fault: PackageFault };

const WEB_PAGE = /^\s*<(?:[!?]|\w+[\s>])/;
const END_MARKER = /"type"\s*:\s*"metadata"|^[#;]\s*(?:END|EOF|Number of entries)\b/im;
const VERDICTS = { malicious: 'malicious', suspicious: 'suspicious', mixed: 'suspicious', context: 'unknown' } as const;

/** A list may come as the one file in a ZIP. */
async function unpacked(source: Blob): Promise<Blob> {
  if ((await source.slice(0, 4).text()) !== 'PK\x03\x04') return source;
  const entries = await new ZipReader(readerOf(source), {
    useWebWorkers: false,
    useCompressionStream: true,
    checkCrc32: true,
  })
    .getEntries()
    .catch(() => []);
  const [file, other] = entries.filter((entry) => !entry.directory && !/__MACOSX|(?:^|\/)\./.test(entry.filename));
  if (!file || file.directory || other) throw new PackageError(file ? 'not-stix' : 'bad-zip');
  if (file.uncompressedSize > LARGEST_LIST_BYTES) throw new PackageError('list-too-large');
  const { readable, writable } = new TransformStream();
  const read = Promise.all([new Response(readable).blob(), file.getData(writable)]);
  return (await read.catch(() => Promise.reject(new PackageError('bad-zip'))))[0];
}

export async function textOfList(source: Blob): Promise<string> {
  if (source.size > LARGEST_LIST_BYTES) throw new PackageError('list-too-large');
  const text = textOf(new Uint8Array(await (await unpacked(source)).arrayBuffer()));
  if (!/\S/.test(text)) throw new PackageError('empty');
  if (WEB_PAGE.test(text.slice(0, 1000))) throw new PackageError('web-page');
  return text;
}

export const endingOf = (text: string): NonNullable<Copy['ending']> => ({
  length: text.length,
  hasLineBreak: /[\r\n]\s*$/.test(text.slice(-100)),
  hasMarker: END_MARKER.test(text.slice(-400)),
});

const readText = (text: string): Reading => (isJson(text) ? readJson(text) : (readTable(text) ?? readLines(text)));

/** The key of an entry. Gives nothing for a private or reserved range. */
function keyOf({ value }: Entry): string | undefined {
  if ('type' in value) return value.value;
  const address = firstAddressOf(value);
  if (isReserved(address)) return undefined;
  return value.prefix === value.width ? readValue(address)?.value : rangeKey(value);
}

/**
 * Text cannot show by itself that it is whole. It is taken for cut short if it lacks the closing line of the copy before
 * it, or if it is shorter and stops in the middle of a line whose value that copy did not have.
 */
async function isCutShort(text: string, { ending: before, segments }: Copy): Promise<boolean> {
  const { length, hasLineBreak, hasMarker } = endingOf(text);
  const lastLine = [...linesOf(text.slice(-10_000))].at(-1) ?? '';
  if (before?.hasMarker && !hasMarker) return true;
  if (hasLineBreak || isJson(text)) return false;
  if (!isComment(lastLine) && lastLine.split('"').length % 2 === 0) return true;
  if (!before?.hasLineBreak || length >= before.length || isComment(lastLine)) return false;
  const last = [...readLines(lastLine).entries].at(-1);
  const key = typeof last === 'object' ? keyOf(last) : undefined;
  return key === undefined ? !readTable(text) : !isIndexed(await withIndexes(segments, []), key);
}

async function stageReading({ entries, ...about }: Reading, { onProgress, signal }: Options): Promise<Copy> {
  const copy = { ...blankCopy(), ...about };
  const [stager, slicer, now] = [createStager(), createTimeSlicer(signal), Date.now()];
  const sizes = new Map<number, RangeSize>();
  const verdict = VERDICTS[about.carries ?? 'suspicious'];
  onProgress(0);
  for (const entry of entries) {
    if (slicer.shouldYield()) await slicer.yieldToEventLoop();
    const key = typeof entry === 'object' ? keyOf(entry) : undefined;
    if (typeof entry === 'string' || key === undefined) {
      copy.skipped[typeof entry === 'string' ? entry : 'reserved']++;
      continue;
    }
    const { value, ...judgement } = entry;
    if ('prefix' in value && value.prefix < value.width) sizes.set(value.width * 1000 + value.prefix, value);
    const port = 'type' in value ? value.port : undefined;
    if (stager.add(entryLine(key, { verdict, labels: [], ...judgement, port }, copy.entries++, now)))
      await stager.flush();
  }
  const segments = await stager.finish();
  // One segment makes a search as quick in a long list as in a short one.
  return {
    ...copy,
    segments: segments.length > 1 ? await merge(segments, 0) : segments,
    rangeSizes: distinctSizes([...sizes.values()]),
  };
}

/** Reads any list that is not STIX. `before` is the good copy that this one would replace, if it came from a server. */
export async function stageList(source: Blob, options: Options, before?: Copy): Promise<Copy | Faulty> {
  try {
    const text = await textOfList(source);
    if (before && (await isCutShort(text, before))) return { fault: 'cut-short' };
    const copy = await stageReading(readText(text), options);
    const { entries, skipped } = copy;
    // An error message may happen to start a line with a host's name.
    const isProse = !copy.carries && skipped.unreadable > 2 * entries;
    if (entries && !isProse) return { ...copy, ending: endingOf(text) };
    if (skipped.patterns && !entries) return { fault: 'only-patterns' };
    return { fault: skipped.unreadable || skipped.reserved ? 'not-a-list' : 'empty' };
  } catch (error) {
    if (error instanceof PackageError) return { fault: error.fault };
    throw error;
  }
}

/** Adds STIX objects to what a list holds. */
export async function stageStix(source: Blob, before: Copy, options: Options): Promise<Copy | Faulty> {
  const staged = await stage(undefined, source, { keptFrom: Date.now(), keepsTitles: true, ...options });
  if ('fault' in staged) return staged;
  let segments = [...(before.accumulates ? before.segments : []), ...staged.segments];
  for (let ripe = segmentsToMerge(segments); ripe; ripe = segmentsToMerge(segments)) {
    const old = new Set(ripe);
    segments = [...segments.filter((segment) => !old.has(segment)), ...(await merge(ripe, 0))];
  }
  const copy = {
    ...blankCopy(),
    segments,
    entries: await countValues(segments, 0),
    carries: 'mixed',
    accumulates: true,
  } as const;
  return { ...copy, skipped: { ...copy.skipped, unreadable: staged.unreadable } };
}

/** Whether the package reader's fault leaves open that the file is a list of another format. */
export const mayBeList = ({ fault }: Faulty): boolean => fault === 'not-stix' || fault === 'bad-json';

/** A ZIP of several files is no list, so the package reader's fault is the one to report. */
export const faultToReport = (asPackage: Faulty, asList: Faulty): Faulty =>
  asList.fault === 'not-stix' ? asPackage : asList;
