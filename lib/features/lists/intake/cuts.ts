import type { Found } from '@/lib/finder';
import { findTruncated } from '@/lib/intel/truncated';

export const ELLIPSIS = /…|\.{3}/;

/** The finds that are not part of a value cut short, and how many such values there are. */
export function withoutCuts(text: string, finds: Found[]): { whole: Found[]; cutShort: number } {
  const cuts = findTruncated(text, finds);
  let at = 0;
  const whole = finds.filter(({ start, end }) => {
    while ((cuts[at]?.end ?? Infinity) <= start) at++;
    return (cuts[at]?.start ?? Infinity) >= end;
  });
  return { whole, cutShort: cuts.length };
}
