import { useEffect, useRef, useState } from 'preact/hooks';
import { settled } from '@/components/ui/use-reply';
import { onNotice } from '@/lib/platform/messages/listen';
import { send, type ReplyTo } from '@/lib/platform/messages/send';

export type Finds = ReplyTo<'page-finds'>;
export type Row = Finds['rows'][number];

const MOST_ROWS = 1000;
/** Scrolling and checking both change the list many times a second. */
const REST_MS = 200;

/** The tab's values, kept up to date with one request at a time. */
export function useFinds(tabId: number, isPrivate: boolean, tabChanges: number) {
  const [state, setState] = useState<{ value?: Finds; error?: string }>({});
  const live = useRef<{ isLoading: boolean; next?: 'continue' | 'restart' }>({ isLoading: false }).current;

  async function load(collect: 'continue' | 'restart' = 'continue'): Promise<void> {
    if (live.next !== 'restart') live.next = collect;
    if (live.isLoading) return;
    live.isLoading = true;
    while (live.next) {
      const request = send({ type: 'page-finds', tabId, most: MOST_ROWS, collect: live.next, private: isPrivate });
      live.next = undefined;
      setState(await settled(request));
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
    live.isLoading = false;
  }

  useEffect(() => {
    void load();
    return onNotice((what) => what !== 'history' && what !== 'files' && void load());
  }, [tabChanges]);
  return { ...state, reload: () => void load(), restart: () => void load('restart') };
}
