// Back and a reload return to where the page was scrolled. The browser cannot do this itself, because a view's content
// arrives some time after the navigation.
import { keep, readKept } from '@/components/ui/use-kept-state';

/** Scrolls to the kept position once the page is tall enough, and from then on keeps the position, until `signal` aborts. */
export function followScroll(signal: AbortSignal): void {
  history.scrollRestoration = 'manual';
  const wanted = readKept<number>('scroll') ?? 0;
  const entry = history.state?.entry;
  const observer = new ResizeObserver(restore);
  let isRestoring = true;

  function endRestoring(): void {
    isRestoring = false;
    observer.disconnect();
  }
  function restore(): void {
    scrollTo(0, wanted);
    if (Math.abs(scrollY - wanted) < 1) endRestoring();
  }
  // Just after Back, the old view is still there but the entry in the history is already the other's.
  const save = () => isRestoring || history.state?.entry !== entry || keep('scroll', scrollY);

  observer.observe(document.body);
  signal.addEventListener('abort', endRestoring);
  const options = { capture: true, passive: true, signal };
  for (const type of ['wheel', 'keydown', 'pointerdown']) addEventListener(type, endRestoring, options);
  for (const type of ['scrollend', 'click']) addEventListener(type, save, options);
}
