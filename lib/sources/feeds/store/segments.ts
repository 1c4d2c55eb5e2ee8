// Writes, reads and merges segments, a few thousand entries at a time.
//
// A segment is a set of entries that never changes after it is written. Its lines are grouped into blocks by the top
// bits of the key's hash, so all lines of one key are in the same block. The index is written last. A merge writes a
// new segment and leaves the old ones as they are.
import { promisifyRequest } from 'idb-keyval';
import type { Segment } from '../state';
import { store, write } from './database';
import { blockHashOf, createIndexWriter, NEEDS_READING } from './segment-index';
import { codeIn, isLinkKey, keptFromIn, keyIn, originIn, compactLines, activeListings } from './records';

/** Small blocks make lookups fast, and large blocks make writes fast. */
const ENTRIES_PER_BLOCK = 48;
const BLOCKS_PER_WRITE = 100;
const ENTRIES_PER_STEP = 1500;
/**
 * This many segments of similar size are merged into one. A lookup then searches few segments, and an entry is rarely
 * rewritten.
 */
const FAN_IN = 10;

const bitsFor = (count: number, each: number) => Math.max(0, Math.ceil(Math.log2(count / each)));
export const blockOf = (hash: number, bits: number): number => (bits ? hash >>> (32 - bits) : 0);

export class CorruptSegmentError extends Error {}

/** Each call of `add` must contain all the lines of the blocks that it writes. */
function createSegmentWriter(maxEntries: number) {
  const segment = {
    id: crypto.randomUUID(),
    count: 0,
    bits: bitsFor(maxEntries, ENTRIES_PER_BLOCK),
    bytes: 0,
    oldest: Infinity,
    newest: 0,
  };
  const index = createIndexWriter(maxEntries);

  async function add(lines: readonly string[]): Promise<void> {
    const blocks = new Map<number, string[]>();
    for (const line of lines) {
      const [key, keptFrom] = [keyIn(line), keptFromIn(line)];
      const hash = blockHashOf(key);
      const at = blockOf(hash, segment.bits);
      if (!blocks.get(at)?.push(line)) blocks.set(at, [line]);
      index.add(key, hash, codeIn(line));
      segment.count++;
      segment.bytes += line.length + 9;
      segment.oldest = Math.min(segment.oldest, keptFrom);
      segment.newest = Math.max(segment.newest, keptFrom);
    }
    const all = [...blocks];
    for (let from = 0; from < all.length; from += BLOCKS_PER_WRITE) {
      await write((records) => {
        // This record lets the clean-up find a segment that was never finished.
        records.put(true, ['segment', segment.id]);
        for (const [at, block] of all.slice(from, from + BLOCKS_PER_WRITE))
          records.put(`\n${block.join('\n')}\n`, ['block', segment.id, at]);
      });
    }
  }

  async function finish(): Promise<Segment[]> {
    if (!segment.count) return [];
    await write((records) => void records.put(index.finish(), ['index', segment.id]));
    return [segment];
  }
  return { add, finish };
}

export async function writeSegment(lines: readonly string[]): Promise<Segment[]> {
  const writer = createSegmentWriter(lines.length);
  await writer.add(lines);
  return writer.finish();
}

const countOf = (segments: readonly Segment[]) => segments.reduce((sum, { count }) => sum + count, 0);

/** Yields the lines whose retention began at or after `cutoff`, grouped by key, for one range of hashes at a time. */
async function* linesByKey(segments: readonly Segment[], cutoff: number): AsyncGenerator<string[][]> {
  const bits = bitsFor(countOf(segments), ENTRIES_PER_STEP);
  let seen = 0;
  for (let range = 0; range < 2 ** bits; range++) {
    const [low, high] = [range * 2 ** (32 - bits), (range + 1) * 2 ** (32 - bits) - 1];
    const keysOf = (segment: Segment) =>
      IDBKeyRange.bound(
        ['block', segment.id, blockOf(low, segment.bits)],
        ['block', segment.id, blockOf(high, segment.bits)],
      );
    const blocks = await store('readonly', (records) =>
      Promise.all(segments.map((segment) => promisifyRequest<unknown[]>(records.getAll(keysOf(segment))))),
    );
    const groups = new Map<string, string[]>();
    for (const line of blocks
      .flat()
      .flatMap((block) => (typeof block === 'string' ? block.slice(1, -1).split('\n') : []))) {
      const key = keyIn(line);
      if (blockOf(blockHashOf(key), bits) !== range) continue;
      seen++;
      if (keptFromIn(line) >= cutoff && !groups.get(key)?.push(line)) groups.set(key, [line]);
    }
    yield [...groups.values()];
  }
  if (seen !== countOf(segments)) throw new CorruptSegmentError();
}

/** `without` names an imported file whose entries are left out. */
export async function merge(segments: readonly Segment[], cutoff: number, without?: string): Promise<Segment[]> {
  const writer = createSegmentWriter(countOf(segments));
  for await (const groups of linesByKey(segments, cutoff)) {
    const merged = groups.flatMap((lines) => (lines.length > 1 ? compactLines(lines) : lines));
    await writer.add(without === undefined ? merged : merged.filter((line) => originIn(line) !== without));
  }
  return writer.finish();
}

/** Counts the distinct values that are listed. */
export async function countValues(segments: readonly Segment[], cutoff: number): Promise<number> {
  let count = 0;
  for await (const groups of linesByKey(segments, cutoff)) {
    count += groups.filter(
      (lines) =>
        !isLinkKey(lines[0] ?? '') &&
        (lines.every((line) => codeIn(line) !== NEEDS_READING) || activeListings(lines).length > 0),
    ).length;
  }
  return count;
}

/** The names of the imported files that still have entries. */
export async function originsIn(segments: readonly Segment[], cutoff: number): Promise<string[]> {
  const names = new Set<string | undefined>();
  for await (const groups of linesByKey(segments, cutoff)) for (const line of groups.flat()) names.add(originIn(line));
  return [...names].filter((name) => name !== undefined);
}

/** Returns a group of segments that should be merged, if there is one. */
export const segmentsToMerge = (segments: readonly Segment[]): Segment[] | undefined =>
  [...Map.groupBy(segments, ({ count }) => Math.max(2, Math.floor(Math.log10(count)))).values()].find(
    ({ length }) => length >= FAN_IN,
  );
