import { findIndicators } from '@/lib/finder';

const SAMPLES = ['192.0.2.1', '2001:db8::1', 'a-1.example.com', 'https://example.com/a', 'a1'.repeat(16)];

/**
 * Runs the finder on a few samples while the page is idle. The finder's first calls compile its code and build its
 * tables, which takes as long as marking a screen of rows. A console usually renders its layout before its rows arrive,
 * so there is time in between.
 */
export function warmUpFinder(signal: AbortSignal): void {
  requestIdleCallback(() => {
    if (!signal.aborted && !document.hidden) for (const sample of SAMPLES) findIndicators(sample);
  });
}
