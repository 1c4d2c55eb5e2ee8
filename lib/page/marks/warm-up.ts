import { findIndicators } from '@/lib/finder';

const SAMPLES = ['192.0.2.1', '2001:db8::1', 'a-1.example.com', 'https://example.com/a', 'a1'.repeat(16)];

/**
 * The finder's first finds compile it and build its tables, which takes as long as marking a screen of rows. A console
 * mostly draws its shell before its rows arrive, so that is done in between.
 */
export function warmUpFinder(signal: AbortSignal): void {
  requestIdleCallback(() => {
    if (!signal.aborted && !document.hidden) for (const sample of SAMPLES) findIndicators(sample);
  });
}
