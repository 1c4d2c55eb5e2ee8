// Reads a text node too long to take at once: only its parts in the area, and in runs of a bounded length.
import { isTextOutside, type Area } from './geometry';
import type { createRunBuilder, TextContext } from './runs';

export type Bounds = {
  area?: Area;
  pause: () => boolean;
  /** Something was not read because it lies outside the area. */
  onSkipped?: () => void;
};

export type Reading = Bounds & { runs: ReturnType<typeof createRunBuilder> };

/** Text longer than this is halved until its parts are in or out of the area. */
export const LONG_TEXT = 2048;
/** A run is ended at the next break after this length, so that no one search is long. */
const LONG_RUN = 16_384;

export const isShort = (walk: Reading, data: string) => data.length <= LONG_TEXT && walk.runs.length() < LONG_RUN;

export function skipOutsideArea(walk: Reading, isInLine: boolean): void {
  walk.runs.end(isInLine);
  walk.onSkipped?.();
}

export function* readTextRange(
  walk: Reading,
  node: Text,
  data: string,
  from: number,
  to: number,
  context: TextContext,
): Generator<void> {
  if (walk.area && to - from > LONG_TEXT) {
    if (walk.pause()) yield;
    if (node.length !== data.length || isTextOutside(node, from, to, walk.area)) return skipOutsideArea(walk, true);
    // Halves fall on the same offsets as text is appended, so that the runs above stay as they were.
    const middle = from + 2 ** Math.floor(Math.log2(to - from - 1));
    yield* readTextRange(walk, node, data, from, middle, context);
    return yield* readTextRange(walk, node, data, middle, to, context);
  }
  let start = from;
  while (walk.runs.length() + to - start > LONG_RUN) {
    const earliest = start + Math.max(0, LONG_RUN - walk.runs.length());
    const ahead = data.slice(earliest, Math.min(to, earliest + LONG_RUN));
    const at = ahead.includes('\n') ? ahead.indexOf('\n') : ahead.search(/[\s",]/);
    const isLast = earliest + ahead.length === to;
    if (at < 0 && isLast && walk.runs.length() < 4 * LONG_RUN) break;
    const end = earliest + (at < 0 ? ahead.length : at + 1);
    walk.runs.add(node, data, start, end, context);
    walk.runs.end(at < 0);
    start = end;
    if (walk.pause()) yield;
  }
  walk.runs.add(node, data, start, to, context);
}
