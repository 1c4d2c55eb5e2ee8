// What the measured page does. These functions run in the page.

/**
 * Changes the page, and gives the time from the moment that the browser has laid the change out to the moment that
 * the rows at the top, middle and bottom of the window are marked.
 */
export async function timeToMarks({ rows, scrollShare }) {
  if (rows) addRows(rows, 'afterbegin');
  else scrollTo(0, document.body.scrollHeight * scrollShare);
  // Lets the extension's observer hear of the change, and ask for the frame, first.
  await Promise.resolve();
  await new Promise(requestAnimationFrame);
  performance.mark('theirs');
  // A hit test makes the browser finish all its own work short of painting.
  const nodes = [40, innerHeight / 2, innerHeight - 30].map(
    (y) => document.elementFromPoint(400, y).closest('tr').cells[2].firstChild,
  );
  const start = performance.now();
  for (;;) {
    // Observers fire in the order of their making, so this one follows the extension's work of the same frame.
    await new Promise((resolve) => {
      const observer = new ResizeObserver(() => resolve(observer.disconnect()));
      observer.observe(document.documentElement);
    });
    const marked = new Set([...(CSS.highlights.get('loupe-found') ?? [])].map(({ startContainer }) => startContainer));
    if (nodes.every((node) => marked.has(node))) return performance.now() - start;
    await new Promise(requestAnimationFrame);
  }
}

/** Lets rows come and go, each batch staying long enough to be marked. */
export const churn = ({ batches, size }) =>
  new Promise((resolve) => {
    let left = batches;
    (function batch() {
      addRows(size, 'afterbegin');
      dropRows(size);
      if (--left) setTimeout(batch, 50);
      else resolve();
    })();
  });

/** Gives the time at which the page next hears of the pointer. */
export function watchForPointer() {
  window.pointerMoved = new Promise((resolve) =>
    addEventListener('pointermove', () => resolve(Date.now()), { once: true }),
  );
}

/** Streams rows for some seconds, and gives for each the time from the frame that first shows it to the one that marks it. */
export async function lagWhileStreaming({ seconds, rowsASecond }) {
  const [start, waiting, lags] = [performance.now(), new Map(), []];
  let added = 0;
  while (performance.now() - start < seconds * 1000) {
    await new Promise(requestAnimationFrame);
    const due = Math.floor(((performance.now() - start) / 1000) * rowsASecond) - added;
    addRows(due, 'afterbegin');
    added += due;
    await new Promise((resolve) => {
      const observer = new ResizeObserver(() => resolve(observer.disconnect()));
      observer.observe(document.documentElement);
    });
    const now = performance.now();
    let row = document.querySelector('tr');
    for (let at = 0; at < Math.min(due, 30); at++, row = row.nextElementSibling)
      waiting.set(row.cells[2].firstChild, now);
    for (const { startContainer } of CSS.highlights.get('loupe-found') ?? []) {
      if (waiting.has(startContainer)) lags.push(now - waiting.get(startContainer));
      waiting.delete(startContainer);
    }
  }
  // A row that was never marked has waited at least until now.
  return [...lags, ...[...waiting.values()].map((since) => performance.now() - since)];
}
