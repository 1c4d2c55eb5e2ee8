// Combines text that was written in several places, so that nobody's words are lost.

export const NOTE_SEPARATOR = '; ';

/** Adds a note to an older one. Only a part that the older note already holds word for word is left out. */
export function joinNotes(known: string | undefined, more: string | undefined): string | undefined {
  if (!known || !more) return known || more;
  const parts = new Set(known.split(NOTE_SEPARATOR));
  return [known, ...more.split(NOTE_SEPARATOR).filter((part) => !parts.has(part))].join(NOTE_SEPARATOR);
}

/** One edit of a field: what the field showed before it, and what it showed afterwards. */
export type TextEdit = { from: string; to: string };

/** Applies an edit to the stored text, and keeps whatever a card or another tab has written there in the meantime. */
export function mergeEdit(stored: string, { from, to }: TextEdit, separator: string): string {
  if (stored === from) return to;
  const at = from ? `${separator}${stored}${separator}`.indexOf(`${separator}${from}${separator}`) : -1;
  if (at >= 0) {
    const before = stored.slice(0, Math.max(0, at - separator.length));
    return [before, to, stored.slice(at + from.length + separator.length)].filter(Boolean).join(separator);
  }
  const seen = new Set(from.split(separator));
  return [...stored.split(separator).filter((part) => !seen.has(part)), to].filter(Boolean).join(separator);
}
