import { useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { Entries } from '@/components/ui/entries';
import { Failure } from '@/components/ui/failure';
import { NOT_IN_PRIVATE } from '@/lib/features/lists/entry';
import { send, type ReplyTo } from '@/lib/platform/messages/send';
import { openSidePanel } from '@/lib/platform/messages/side-panel';
import { useAttempt, useReply } from '@/components/ui/use-reply';

const AT_FIRST = 5;
const MOST_ROWS = 200;

type Props = { tabId: number; windowId?: number; isPrivate: boolean };

export function PageList({ tabId, windowId = browser.windows.WINDOW_ID_CURRENT, isPrivate }: Props) {
  const finds = useReply(() => send({ type: 'page-finds', tabId, most: MOST_ROWS, private: isPrivate }));
  const [isOpen, setOpen] = useState(false);
  const { error, attempt } = useAttempt();
  const { total, rows = [], hasMore } = finds.value ?? {};

  async function reveal({ frameId, indicator }: ReplyTo<'page-finds'>['rows'][number]): Promise<void> {
    if (!(await send({ type: 'reveal', tabId, frameId, indicator, takesFocus: true })))
      throw new Error('That value has left the page.');
    window.close();
  }
  async function openAsList(): Promise<void> {
    if (isPrivate) throw new Error(NOT_IN_PRIVATE);
    await send({ type: 'take-page', tabId });
    window.close();
  }
  return (
    <section>
      <div class="title">
        <h2>On this page{total !== undefined && `: ${total ? total.toLocaleString('en') : 'none'}`}</h2>
        {total === undefined && !finds.error && <span class="muted">Reading…</span>}
        {rows.length > 0 && (
          <span class="line">
            <button type="button" onClick={() => attempt(openAsList)}>
              Open as a list
            </button>
            <button type="button" onClick={() => attempt(() => openSidePanel(windowId).then(() => window.close()))}>
              Side panel
            </button>
          </span>
        )}
      </div>
      <div class="more stack">
        {hasMore && (
          <p class="muted">
            A table here seems to hold more rows than it shows. Open the side panel and scroll to collect them.
          </p>
        )}
        <Failure error={error ?? finds.error} />
      </div>
      {rows.length > 0 && (
        <Entries
          label="On this page"
          entries={isOpen ? rows : rows.slice(0, AT_FIRST)}
          onChoose={(row) => attempt(() => reveal(row))}
        />
      )}
      {rows.length > AT_FIRST && (
        <div class="title">
          <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Show fewer' : total === rows.length ? 'Show all' : `Show the worst ${rows.length}`}
          </button>
        </div>
      )}
    </section>
  );
}
