/**
 * `ask` asks for `step` to run once in the next frame, after the browser's own layout and before it
 * paints. Measuring is free then, and what is marked shows in that same frame. A fresh resize observation fires at
 * just that moment.
 */
export function afterLayout(step: (frameBeganAt: number) => void, beforeStyle: () => void, signal: AbortSignal) {
  let isAsked = false;
  let beganAt = 0;
  const observer = new ResizeObserver(() => {
    observer.disconnect();
    isAsked = false;
    if (!signal.aborted) step(beganAt);
  });
  signal.addEventListener('abort', () => observer.disconnect());
  function ask(): void {
    if (isAsked) return;
    isAsked = true;
    requestAnimationFrame((time) => {
      beganAt = time;
      const root = document.documentElement;
      if (!root || signal.aborted) return void (isAsked = false);
      beforeStyle();
      observer.observe(root);
    });
  }
  return { ask, isAsked: () => isAsked };
}
