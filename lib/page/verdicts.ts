// The colours of this frame's marks. A page can read them, so below Console they hold only what was looked up here.
import type { Indicator } from '@/lib/finder';
import { headline } from '@/lib/intel/headline';
import { keyOf } from '@/lib/intel/indicator';
import type { Answer } from '@/lib/intel/findings';
import { otherHalf } from '@/lib/platform/messages/card-content';
import { send } from '@/lib/platform/messages/send';
import type { Mark, Tone } from './marks/mark';

export const BATCH = 400;
/** A console that runs all day shows values without end, so what is held of them is dropped now and then. */
const MOST_HELD = 3000;

/** What the user looked up in this document. It outlasts a change of settings. */
const lookedUp = new Map<string, { indicator: Indicator; tone?: Tone }>();

export function noteAnswer({ indicator, findings }: Answer): void {
  // Past the hover limit the answer is empty, and says nothing new.
  if (findings.some(({ outcome }) => outcome.state === 'held' && outcome.hold === 'hover-limit')) return;
  lookedUp.delete(keyOf(indicator));
  lookedUp.set(keyOf(indicator), { indicator, tone: headline(findings, Date.now()).tone });
}

/** Reads the present colours of what was looked up here, and says whether any has changed. */
export async function updateAnswers(): Promise<boolean> {
  const all = [...lookedUp.values()];
  const latest = all.slice(-BATCH);
  const tones = latest.length
    ? await send({ type: 'peek', indicators: latest.map(({ indicator }) => indicator) }).catch(() => [])
    : [];
  let hasChanged = false;
  for (const [at, entry] of all.entries()) {
    // A value beyond the batch loses its colour, because that can no longer be kept current.
    const tone = tones[at - (all.length - latest.length)] ?? undefined;
    hasChanged ||= entry.tone !== tone;
    entry.tone = tone;
  }
  return hasChanged;
}

export const forgetAnswers = (): void => lookedUp.clear();

export const lookedUpTone = (key: string): Tone | undefined => lookedUp.get(key)?.tone;

export const hasLookedUpThreat = (): boolean => [...lookedUp.values()].some(({ tone }) => tone === 'malicious');

/** On a Console site: the known verdicts of the marks in view, read from the worker in batches. */
export function peekAtVerdicts(currentMarks: () => readonly Mark[], onChange: () => void, signal: AbortSignal) {
  let tones = new Map<string, Tone>();
  const asked = new Set<string>();
  let isOutdated = false;
  let isAsking = false;
  /** Marks or verdicts have changed while a reply was awaited. */
  let isWanted = false;

  async function ask(): Promise<void> {
    isWanted = isAsking;
    if (isAsking || document.hidden || signal.aborted) return;
    const isAfresh = isOutdated || asked.size > MOST_HELD;
    // The old colours stay until the new ones are in.
    const next = isAfresh ? new Map<string, Tone>() : tones;
    if (isAfresh) asked.clear();
    const indicators: Indicator[] = [];
    function want(key: string | undefined, indicator: Indicator | undefined): void {
      if (key === undefined || !indicator || asked.has(key)) return;
      asked.add(key);
      indicators.push(indicator);
    }
    currentMarks().forEach(({ key, otherKey, subject }) => {
      want(key, subject.indicator);
      if (otherKey !== undefined) want(otherKey, otherHalf(subject));
    });
    isOutdated = false;
    if (!indicators.length) return void (tones = next);

    isAsking = true;
    let hasNews = isAfresh && tones.size > 0;
    for (let at = 0; at < indicators.length; at += BATCH) {
      const batch = indicators.slice(at, at + BATCH);
      // Refused when the site's level has just been lowered; neutral marks are then right.
      const known = await send({ type: 'peek', indicators: batch }).catch(() => []);
      if (!known.some(Boolean)) continue;
      batch.forEach((indicator, place) => known[place] && next.set(keyOf(indicator), known[place]));
      hasNews = true;
    }
    isAsking = false;
    tones = next;
    if (!signal.aborted && hasNews) onChange();
    if (isWanted) await ask();
  }

  return {
    toneOf: (key: string) => (tones.size ? tones.get(key) : undefined),
    update: () => void ask(),
    outdate: () => {
      isOutdated = true;
      void ask();
    },
  };
}
