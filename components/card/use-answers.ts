import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { problemWords } from '@/components/ui/problem-words';
import type { Indicator } from '@/lib/finder';
import { commonProblem, type Answer } from '@/lib/intel/findings';
import { keyOf } from '@/lib/intel/indicator';
import { isAboutOneQuestion } from '@/lib/intel/problem';
import { onNotice } from '@/lib/platform/messages/listen';
import { messageOf, send } from '@/lib/platform/messages/send';
import type { Action } from '@/lib/platform/messages/shapes';
import { newerAnswer } from './newer-answer';
import type { Surface } from './use-answer';

/** Answers for a list, asked one by one so that the work stops with the card or at a problem that all would share. */
export function useAnswers(indicators: readonly Indicator[], first: Action | undefined, surface: Surface) {
  const [answers, setAnswers] = useState<ReadonlyMap<string, Answer>>(new Map());
  const [progress, setProgress] = useState<{ isBusy: boolean; error?: string }>({ isBusy: Boolean(first) });
  const live = useRef({
    isOpen: true,
    isWorking: false,
    isOutdated: false,
    answers: new Map<string, Answer>(),
  }).current;

  const lookUp = (indicator: Indicator, action: Action) =>
    send({ type: 'look-up', indicator, action, private: surface.isPrivate });

  function show(answer: Answer): void {
    live.answers.set(keyOf(answer.indicator), answer);
    setAnswers(new Map(live.answers));
  }

  function keep(answer: Answer): void {
    show(answer);
    surface.onAnswer?.(answer);
  }

  async function ask(indicator: Indicator, action: Action): Promise<{ error: string; isShared: boolean } | undefined> {
    const before = live.answers;
    try {
      const answer = await lookUp(indicator, action);
      // Everything was erased meanwhile.
      if (before !== live.answers) return undefined;
      keep(answer);
      const problem = commonProblem(answer.findings);
      return problem && { error: problemWords(problem), isShared: !isAboutOneQuestion(problem) };
    } catch (error) {
      return { error: messageOf(error), isShared: false };
    }
  }

  /** A verdict has come, changed or expired somewhere. While the card is at work, this waits for the end of that. */
  async function readAgain(): Promise<void> {
    live.isOutdated = live.isWorking;
    if (live.isWorking) return;
    live.isWorking = true;
    for (const [key, shown] of live.answers) {
      if (!live.isOpen) return;
      const answer = newerAnswer(shown, await lookUp(shown.indicator, 'known').catch(() => shown));
      if (answer !== shown && live.answers.get(key) === shown) show(answer);
    }
    live.isWorking = false;
    if (live.isOutdated) await readAgain();
  }

  async function askAll(action: Action): Promise<void> {
    setProgress({ isBusy: true });
    live.isWorking = true;
    let error: string | undefined;
    for (const indicator of indicators) {
      if (!live.isOpen) return;
      const failure = await ask(indicator, action);
      error = failure?.error ?? error;
      if (failure?.isShared && action !== 'known') break;
    }
    setProgress({ isBusy: false, error });
    live.isWorking = false;
    if (live.isOutdated) await readAgain();
  }

  useLayoutEffect(() => {
    if (first) void askAll(first);
    const stop = onNotice((what) => {
      if (what === 'erased') setAnswers((live.answers = new Map()));
      else if (what === 'verdicts' || what === 'settings') void readAgain();
    });
    return () => {
      live.isOpen = false;
      stop();
    };
  }, []);

  return { answers, ...progress, keep, checkAll: () => void askAll('click') };
}
