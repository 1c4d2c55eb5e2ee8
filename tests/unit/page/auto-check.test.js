import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { checkAutomatically } from '@/lib/page/auto-check';

vi.mock('@/lib/page/marks/mark', () => ({ isOnScreen: () => true, isUnobscured: () => true }));

const [SECOND, MINUTE] = [1000, 60_000];
const failing = (kind, more) => ({ state: 'failed', problem: { kind, ...more } });
let asked;

/** `outcomeFor` gets the value and the number of the call, and gives nothing for an ordinary answer. */
function start(outcomeFor, values = ['a.example.com', 'b.example.com']) {
  vi.spyOn(fakeBrowser.runtime, 'sendMessage').mockImplementation(async ({ indicator }) => {
    asked.push(indicator.value[0]);
    const outcome = outcomeFor(indicator.value, asked.length) ?? { state: 'assessed' };
    return { value: { indicator, findings: [{ outcome }] } };
  });
  const marks = values.map((value) => ({ key: value, subject: { indicator: { type: 'domain', value } } }));
  const checks = checkAutomatically(() => marks, new AbortController().signal);
  checks.onMarks();
  return checks;
}

function setHidden(hidden) {
  document.hidden = hidden;
  document.dispatchEvent(new Event('visibilitychange'));
}

beforeEach(() => {
  asked = [];
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance', 'Date'] });
  vi.stubGlobal('document', Object.assign(new EventTarget(), { hidden: false }));
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

test.each(['rate-limit', 'server-fault', 'offline', 'timeout', 'not-the-service', 'connection-changed'])(
  'checks go on by themselves after one failure of the kind %s, and then rest',
  async (kind) => {
    start((_, call) => (call === 1 ? failing(kind) : undefined));
    await vi.advanceTimersByTimeAsync(10 * SECOND);
    expect(asked).toEqual(['a', 'b', 'a']);
    expect(vi.getTimerCount()).toBe(0);
  },
);

test('neither a busy page nor a change of settings cuts a Retry-After short', async () => {
  const checks = start((_, call) => (call === 1 ? failing('rate-limit', { retryAfterSeconds: 300 }) : undefined));
  for (let second = 0; second < 300; second++) {
    await vi.advanceTimersByTimeAsync(SECOND);
    checks.onMarks();
    checks.onSettings();
  }
  expect(asked).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(3 * SECOND);
  expect(asked).toHaveLength(3);
});

test('a service that stays down is asked about once a minute, and is noticed when it is back', async () => {
  let isDown = true;
  start(() => (isDown ? failing('offline') : undefined));
  await vi.advanceTimersByTimeAsync(60 * MINUTE);
  expect(asked.length).toBeLessThan(70);
  isDown = false;
  asked = [];
  await vi.advanceTimersByTimeAsync(2 * MINUTE);
  expect(asked.toSorted()).toEqual(['a', 'b']);
});

test('a value that always times out is given up, since each try may be paid for', async () => {
  start((value) => (value.startsWith('a') ? failing('timeout') : undefined));
  await vi.advanceTimersByTimeAsync(60 * MINUTE);
  expect(asked).toEqual(['a', 'b', 'a', 'a']);
});

test('a hidden tab keeps no timer and makes no call, and goes on when it is shown', async () => {
  start((_, call) => (call === 1 ? failing('rate-limit', { retryAfterSeconds: 30 }) : undefined));
  await vi.advanceTimersByTimeAsync(5 * SECOND);
  setHidden(true);
  expect(vi.getTimerCount()).toBe(0);
  await vi.advanceTimersByTimeAsync(10 * MINUTE);
  expect(asked).toHaveLength(1);
  setHidden(false);
  await vi.advanceTimersByTimeAsync(2 * SECOND);
  expect(asked).toHaveLength(3);
});

test('a refused key is not tried again by itself, but a new one is at once', async () => {
  const checks = start((_, call) => (call === 1 ? failing('key-wrong') : undefined));
  await vi.advanceTimersByTimeAsync(60 * MINUTE);
  expect(asked).toHaveLength(1);
  checks.onSettings();
  await vi.advanceTimersByTimeAsync(2 * SECOND);
  expect(asked).toHaveLength(3);
});
