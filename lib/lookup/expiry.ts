// Tells every surface when an answer that one of them shows is no longer current. They then ask again, and so no view
// needs a timer or a rule of its own.
import { browser } from 'wxt/browser';
import { announce } from '@/lib/platform/messages/notices';

const ALARM = 'expiry';
/** An alarm may ring no sooner than this, so a timer covers shorter waits. The worker stays awake for that long. */
const SOONEST_ALARM_MS = 30_000;

/** When the alarm rings. The alarm outlasts the worker, so this is read from it after a start. */
let soonest: Promise<number> | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

export function forgetExpiry(): Promise<unknown> {
  clearTimeout(timer);
  soonest = Promise.resolve(Infinity);
  return browser.alarms.clear(ALARM);
}

function expire(): void {
  void forgetExpiry();
  announce('verdicts');
}

async function setSooner(before: number, at: number): Promise<number> {
  if (before <= at && before > Date.now() - SOONEST_ALARM_MS) return before;
  // The alarm is overdue, so the clock has jumped.
  if (before <= at) announce('verdicts');
  clearTimeout(timer);
  if (at - Date.now() < SOONEST_ALARM_MS) timer = setTimeout(expire, at - Date.now());
  await browser.alarms.create(ALARM, { when: at });
  return at;
}

export function announceExpiryAt(at: number): void {
  soonest ??= browser.alarms.get(ALARM).then((alarm) => alarm?.scheduledTime ?? Infinity);
  soonest = soonest.then((before) => setSooner(before, at)).catch(() => Infinity);
}

export function listenForExpiry(): void {
  browser.alarms.onAlarm.addListener(({ name }) => name === ALARM && expire());
}
