import { useEffect, useState } from 'preact/hooks';
import type { Notice } from '@/lib/platform/messages/commands';
import { onNotice } from '@/lib/platform/messages/listen';
import { messageOf } from '@/lib/platform/messages/send';

type Reply<Value> = { value?: Value; error?: string };

export const settled = <Value>(asked: Promise<Value>): Promise<Reply<Value>> =>
  asked.then(
    (value) => ({ value }),
    (error) => ({ error: messageOf(error) }),
  );

/**
 * What the worker says now. It is asked again whenever something changes, or only after the changes named in `about`.
 * Only the latest reply counts.
 */
export function useReply<Value>(
  ask: () => Promise<Value>,
  inputs: unknown[] = [],
  about?: Notice['what'][],
): Reply<Value> {
  const [state, setState] = useState<Reply<Value>>({});
  useEffect(() => {
    let latest = 0;
    async function load(): Promise<void> {
      const turn = ++latest;
      const next = await settled(ask());
      if (turn === latest) setState(next);
    }
    void load();
    const stop = onNotice((what) => (about ? about.includes(what) : what !== 'finds') && void load());
    return () => {
      latest++;
      stop();
    };
  }, inputs);
  return state;
}

/** For a request that spends: it is made once, and again only at the user's wish. */
export function useCall<Value>(
  ask: (isAgain: boolean) => Promise<Value>,
): Reply<Value> & { again: () => void; reload: () => void } {
  const [state, setState] = useState<Reply<Value>>({});
  function load(isAgain: boolean): void {
    setState({});
    void settled(ask(isAgain)).then(setState);
  }
  useEffect(() => load(false), []);
  return { ...state, again: () => load(true), reload: () => load(false) };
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
