// Reads a text node that is too long to read at once. Only the parts inside the area are read, in runs of limited
// length.
import { isTextOutside, type Area } from './geometry';
import type { createRunBuilder, TextContext } from './runs';

export type Bounds = {
  area?: Area;
  pause: () => boolean;
  /** Called when something is not read because it is outside the area. */
  onSkipped?: () => void;
};

export type Reading = Bounds & { runs: ReturnType<typeof createRunBuilder> };

/** Text longer than this is split in half repeatedly, to find the parts that are inside the area. */
export const LONG_TEXT = 2048;
/** After this length, a run ends at the next break, so that no single call of the finder takes long. */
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
    // Splitting at a power of two keeps the offsets the same when text is appended, so the earlier runs do not change.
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
