import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Keeps the caret among the user's own words when a card or another tab adds text to the field that has the focus. */
export function useCaretKept<Field extends HTMLInputElement | HTMLTextAreaElement>(
  value: string,
): RefObject<Field | null> {
  const ref = useRef<Field>(null);
  const field = ref.current;
  // This is read before the new value is drawn, because drawing it moves the caret to the end.
  const before =
    field && field === document.activeElement && field.value !== value
      ? { text: field.value, start: field.selectionStart ?? 0, end: field.selectionEnd ?? 0 }
      : undefined;
  useLayoutEffect(() => {
    const shift = before?.text ? value.indexOf(before.text) : -1;
    if (before && shift >= 0) field?.setSelectionRange(before.start + shift, before.end + shift);
  });
  return ref;
}
