// Reads the browser's own trace, to tell our script's time from the page's and the browser's.

const SCRIPT_EVENTS = new Set(['FunctionCall', 'EvaluateScript', 'RunMicrotasks']);
/**
 * The page's layout fills the heap until all of it is collected, and the first script to run after that is held up,
 * even an empty one. That time is given apart. Collections of young objects, which our script does cause, count as ours.
 */
const FULL_COLLECTION = new Set(['MajorGC', 'V8.GC_MC_INCREMENTAL']);

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? 0;

const sum = (values) => values.reduce((total, value) => total + value, 0);

const wallTime = ({ dur }) => dur;

const longestOf = (calls, timeOf) => calls.reduce((most, call) => Math.max(most, timeOf(call) / 1000), 0);

const isOurs = ({ args }) => args?.data?.url?.startsWith('chrome-extension:');

/** Runs `work`, and gives the trace events of the page's main thread. */
async function trace(page, work) {
  const session = await page.context().newCDPSession(page);
  const events = [];
  session.on('Tracing.dataCollected', ({ value }) => value.forEach((event) => events.push(event)));
  await session.send('Tracing.start', {
    traceConfig: { includedCategories: ['devtools.timeline', 'v8.execute', 'blink.user_timing'] },
  });
  await page.evaluate(() => void performance.mark('traced'));
  const result = await work();
  const complete = new Promise((resolve) => session.once('Tracing.tracingComplete', resolve));
  await session.send('Tracing.end');
  await complete;
  await session.detach();
  const { pid, tid } = events.find(({ name }) => name === 'traced');
  return {
    result,
    events: events.filter((event) => event.pid === pid && event.tid === tid).toSorted((a, b) => a.ts - b.ts),
  };
}

function outermost(events) {
  let end = 0;
  return events.filter(({ ts, dur }) => dur && ts >= end && (end = ts + dur));
}

/**
 * The outermost script events that are not the page's. A promise's continuation names no script, so all of those
 * count as ours unless the page leaves a `performance.mark('theirs')` in them.
 */
function ourCalls(events) {
  const theirs = events.filter(({ name }) => name === 'theirs');
  const isPages = (call) => theirs.some(({ ts }) => ts >= call.ts && ts < call.ts + call.dur);
  return outermost(events.filter(({ name }) => SCRIPT_EVENTS.has(name))).filter((call) =>
    call.name === 'RunMicrotasks' ? !isPages(call) : isOurs(call),
  );
}

/** Times are in ms. `longest` leaves out full collections, and `longestInAll` does not. */
export async function measure(page, work) {
  const { result, events } = await trace(page, work);
  const calls = ourCalls(events);
  const collections = outermost(events.filter(({ name }) => FULL_COLLECTION.has(name)));
  const withoutCollections = (call) =>
    call.dur - sum(collections.filter(({ ts }) => ts >= call.ts && ts < call.ts + call.dur).map(wallTime));
  return {
    result,
    // The pages set no timers while this is counted.
    calls: events.filter((event) => event.name === 'TimerFire' || isOurs(event)).length,
    longest: longestOf(calls, withoutCollections),
    longestInAll: longestOf(calls, wallTime),
  };
}
