// The finder rewrites text before it scans it. The edits map offsets in the result back to the text as written.
import type { Found } from './indicator';

export type Edited = {
  text: string;
  /** Three numbers for each replacement: its start and end in `text`, and how far the text after it has shifted. */
  edits: readonly number[];
};

export const EDIT_SIZE = 3;
export const NO_EDITS: readonly number[] = [];

/** Replaces the text from `start` to `end`. */
export type Replacement = [start: number, end: number, text: string];

/** Applies replacements that are in order. One that overlaps the one before it is left out. */
export function applyReplacements(written: string, replacements: Replacement[]): Edited {
  if (!replacements.length) return { text: written, edits: NO_EDITS };
  const edits: number[] = [];
  let text = '';
  let copied = 0;
  for (const [start, end, replacement] of replacements) {
    if (start < copied) continue;
    text += written.slice(copied, start) + replacement;
    edits.push(text.length - replacement.length, text.length, end - text.length);
    copied = end;
  }
  return { text: text + written.slice(copied), edits };
}

/**
 * Converts the offsets of sorted finds from the edited text to the original text. Text that was removed at either end
 * stays outside the find.
 */
export function restoreSpans({ edits }: Edited, finds: Found[]): void {
  if (!edits.length) return;
  let next = 0;
  let shift = 0;
  for (const found of finds) {
    for (; next < edits.length && edits[next + 1]! <= found.start; next += EDIT_SIZE) shift = edits[next + 2]!;
    found.start += shift;
    for (; next < edits.length && edits[next]! < found.end; next += EDIT_SIZE) shift = edits[next + 2]!;
    found.end += shift;
  }
}
