// Finds keys in segments.
import { getMany } from 'idb-keyval';
import type { Segment } from '../state';
import { store } from './database';
import { checkHashOf, codesIn, blockHashOf, type Index } from './segment-index';
import { blockOf } from './segments';

export type Indexed = Segment & { index?: Index };

/**
 * Loads the index of each segment, unless `known` already has it. A segment whose index is lost is returned without
 * `index`.
 */
export async function withIndexes(segments: readonly Segment[], known: readonly Indexed[]): Promise<Indexed[]> {
  const indexes = new Map(known.map(({ id, index }) => [id, index]));
  const wanted = segments.filter(({ id }) => !indexes.get(id));
  const stored = await getMany(
    wanted.map(({ id }) => ['index', id]),
    store,
  );
  wanted.forEach(({ id }, at) => indexes.set(id, stored[at] instanceof Uint32Array ? stored[at] : undefined));
  return segments.map((segment) => ({ ...segment, index: indexes.get(segment.id) }));
}

function linesIn(block: string, key: string): string[] {
  const [lines, start]: [string[], string] = [[], `\n${key}\t`];
  for (let at = block.indexOf(start); at >= 0; at = block.indexOf(start, at + 1))
    lines.push(block.slice(at + 1, block.indexOf('\n', at + 1)));
  return lines;
}

export type IndexMatch<Owner> = { key: string; segment: Owner; block: number; codes: number[] };
export type MatchedLines<Owner> = IndexMatch<Owner> & { lines: string[] };

export function isIndexed(segments: readonly Indexed[], key: string): boolean {
  const [hash, check] = [blockHashOf(key), checkHashOf(key)];
  return segments.some(({ index }) => index && codesIn(index, hash, check));
}

export function searchIndexes<Owner extends Indexed>(
  segments: readonly Owner[],
  keys: Iterable<string>,
): IndexMatch<Owner>[] {
  const places: IndexMatch<Owner>[] = [];
  for (const key of keys) {
    const [hash, check] = [blockHashOf(key), checkHashOf(key)];
    for (const segment of segments) {
      const codes = segment.index && codesIn(segment.index, hash, check);
      if (codes) places.push({ key, segment, block: blockOf(hash, segment.bits), codes });
    }
  }
  return places;
}

/**
 * Reads the lines from disk. `isWhole` is false if a block is missing, which happens when its segment has been merged
 * in the meantime.
 */
export async function read<Owner extends Indexed>(
  places: IndexMatch<Owner>[],
): Promise<{ found: MatchedLines<Owner>[]; isWhole: boolean }> {
  const blocks = places.length
    ? await getMany<unknown>(
        places.map(({ segment, block }) => ['block', segment.id, block]),
        store,
      )
    : [];
  const found = places.map((place, at) => {
    const block = blocks[at];
    return { ...place, lines: typeof block === 'string' ? linesIn(block, place.key) : [] };
  });
  return { found, isWhole: blocks.every((block) => typeof block === 'string') };
}
