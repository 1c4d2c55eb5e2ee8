import { useEffect, useRef, useState } from 'preact/hooks';
import { problemWords } from '@/components/ui/problem-words';
import type { Indicator } from '@/lib/finder';
import { commonProblem } from '@/lib/intel/findings';
import { isAboutOneQuestion } from '@/lib/intel/problem';
import { messageOf, send } from '@/lib/platform/messages/send';

type State = { progress?: { done: number; total: number }; error?: string };

/** Looks values up one by one. It ends when the panel closes or leaves the tab, and at a problem that all would share. */
export function useCheck(isPrivate: boolean, onEnd: () => void) {
  const [state, setState] = useState<State>({});
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function start(indicators: readonly Indicator[]): Promise<void> {
    const { signal } = (running.current = new AbortController());
    let error: string | undefined;
    try {
      for (const [done, indicator] of indicators.entries()) {
        if (signal.aborted) break;
        setState({ progress: { done, total: indicators.length } });
        const problem = commonProblem(await send({ type: 'check-find', indicator, private: isPrivate }));
        if (problem) error = problemWords(problem);
        if (problem && !isAboutOneQuestion(problem)) break;
      }
    } catch (failure) {
      error = messageOf(failure);
    }
    setState({ error });
    onEnd();
  }
  return {
    ...state,
    start: (indicators: readonly Indicator[]) => void start(indicators),
    stop: () => running.current?.abort(),
  };
}
