import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Indicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import type { Answer } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import { onNotice } from '@/lib/platform/messages/listen';
import type { Action } from '@/lib/platform/messages/requests';
import { messageOf, send } from '@/lib/platform/messages/send';
import { problemWords } from '@/components/ui/problem-words';
import type { Surface } from './use-answer';

/** After any other problem, the rest of a list would fail the same way. */
const ABOUT_ONE_VALUE = new Set<Problem['kind']>(['not-in-plan', 'forbidden', 'rejected', 'unreadable', 'too-large']);

/** Answers for a list, asked one by one so that the work stops with the card or at a problem that all would share. */
export function useAnswers(indicators: readonly Indicator[], first: Action | undefined, surface: Surface) {
  const [answers, setAnswers] = useState<ReadonlyMap<string, Answer>>(new Map());
  const [progress, setProgress] = useState<{ isBusy: boolean; trouble?: string }>({ isBusy: Boolean(first) });
  const live = useRef({ isOpen: true, erasures: 0, analysing: new Map<string, Indicator>() }).current;

  function keep(answer: Answer): void {
    const key = keyOf(answer.indicator);
    if (answer.findings.some(({ outcome }) => outcome.state === 'analysing')) live.analysing.set(key, answer.indicator);
    else live.analysing.delete(key);
    setAnswers((before) => new Map(before).set(key, answer));
    surface.onAnswer?.(answer);
  }

  async function ask(
    indicator: Indicator,
    action: Action,
  ): Promise<{ trouble: string; isShared: boolean } | undefined> {
    const { erasures } = live;
    try {
      const answer = await send({ type: 'look-up', indicator, action, private: surface.isPrivate });
      if (erasures !== live.erasures) return undefined;
      keep(answer);
      const { outcome, source } = answer.findings.find((each) => each.outcome.state === 'not-checked') ?? {};
      if (outcome?.state !== 'not-checked' || !source) return undefined;
      return { trouble: problemWords(outcome.problem, source), isShared: !ABOUT_ONE_VALUE.has(outcome.problem.kind) };
    } catch (error) {
      return { trouble: messageOf(error), isShared: false };
    }
  }

  async function askAll(action: Action): Promise<void> {
    setProgress({ isBusy: true });
    let trouble: string | undefined;
    for (const indicator of indicators) {
      if (!live.isOpen) return;
      const failure = await ask(indicator, action);
      trouble = failure?.trouble ?? trouble;
      if (failure?.isShared && action !== 'known') break;
    }
    setProgress({ isBusy: false, trouble });
  }

  function forget(): void {
    live.erasures++;
    live.analysing.clear();
    setAnswers(new Map());
  }

  useLayoutEffect(() => {
    if (first) void askAll(first);
    const stop = onNotice((what) => {
      if (what === 'erased') forget();
      live.analysing.forEach((indicator) => void ask(indicator, 'watch'));
    });
    return () => {
      live.isOpen = false;
      stop();
    };
  }, []);

  return { answers, ...progress, keep, checkAll: () => void askAll('click') };
}
