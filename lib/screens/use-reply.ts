import { useEffect, useState } from 'preact/hooks';
import { onNotice } from '@/lib/messages/listen';
import { messageOf } from '@/lib/messages/send';

/** What the worker says now. It is asked again whenever something changes, and only the latest reply counts. */
export function useReply<Value>(ask: () => Promise<Value>): { value?: Value; error?: string } {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  useEffect(() => {
    let latest = 0;
    async function load(): Promise<void> {
      const turn = ++latest;
      const next = await ask().then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      );
      if (turn === latest) setState(next);
    }
    void load();
    return onNotice(() => void load());
  }, []);
  return state;
}

/** Runs what the user asked for, and keeps its failure to show. */
export function useAttempt(): { error?: string; attempt: (work: () => unknown) => void } {
  const [error, setError] = useState<string>();
  async function run(work: () => unknown): Promise<void> {
    setError(undefined);
    try {
      await work();
    } catch (failure) {
      setError(messageOf(failure));
    }
  }
  return { error, attempt: (work) => void run(work) };
}
