// The page's values, worst first, worked with the pointer or with single keys.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { commandOf, isTyping, KeyHelp, type KeyCommand } from '@/components/card/keys';
import { copyAnswer, copyValue } from '@/components/card/ticket';
import { Failure } from '@/components/ui/failure';
import { problemWords } from '@/components/ui/problem-words';
import { useAttempt } from '@/components/ui/use-reply';
import type { Status } from '@/lib/features/settings/status';
import { problemOf } from '@/lib/intel/findings';
import { keyOf } from '@/lib/intel/indicator';
import { imitatedBy } from '@/lib/intel/look-alike';
import { isThreat } from '@/lib/intel/verdict';
import { send } from '@/lib/platform/messages/send';
import { KeyHints } from './key-hints';
import { QueueHeading } from './queue-heading';
import { QueueRow } from './queue-row';
import { useFinds, type Row } from './use-finds';

const ARROWS: Record<string, KeyCommand> = { ArrowDown: 'next', ArrowUp: 'previous' };

const isInternal = ({ headline }: Row) => headline.state === 'not-sent';

type Props = { tabId: number; tabChanges: number; status: Status; isPrivate: boolean };

export function Queue({ tabId, tabChanges, status, isPrivate }: Props) {
  const { value: finds, error: readError, reload, restart } = useFinds(tabId, isPrivate, tabChanges);
  const [currentKey, setCurrentKey] = useState<string>();
  const [shows, setShows] = useState({ internal: false, keys: false });
  const [said, say] = useState('');
  const { error, attempt } = useAttempt();
  const section = useRef<HTMLElement>(null);
  /** Keys can come faster than the list is drawn, so they read the current row from here. */
  const live = useRef<{ key?: string; wantsFocus: boolean }>({ wantsFocus: false }).current;

  const all = finds?.rows ?? [];
  const [outside, internal] = [all.filter((row) => !isInternal(row)), all.filter(isInternal)];
  const rows = shows.internal ? [...outside, ...internal] : outside;
  const indexOf = (key?: string) => rows.findIndex(({ indicator }) => keyOf(indicator) === key);

  function makeCurrent({ indicator }: Row): void {
    live.key = keyOf(indicator);
    setCurrentKey(live.key);
  }

  function choose(row: Row | undefined): void {
    if (!row) return;
    makeCurrent(row);
    live.wantsFocus = true;
    say('');
    attempt(async () => {
      await browser.tabs.update(tabId, { active: true });
      const { frameId, indicator } = row;
      if (!(await send({ type: 'reveal', tabId, frameId, indicator, takesFocus: false })))
        throw new Error('That value has left the page.');
    });
  }

  async function actOn({ indicator, findings }: Row, command: KeyCommand): Promise<void> {
    if (command === 'copy' || command === 'copy-defanged') say(await copyValue(indicator, command !== 'copy'));
    if (command === 'ticket')
      say(
        await copyAnswer({
          indicator,
          findings,
          link: finds?.link,
          looksLike: imitatedBy(indicator, status.settings.ownDomains),
        }),
      );
    if (command === 'report')
      await send({ type: 'open', destination: { page: 'lookup', indicator }, private: isPrivate });
    if (command === 'add') {
      await send({ type: 'add-to-list', indicator, tabId, private: isPrivate });
      say('Added to your list.');
    }
    if (command === 'look-up') {
      const answer = await send({ type: 'look-up', indicator, action: 'click', private: isPrivate });
      reload();
      const problem = answer.findings.map(problemOf).find(Boolean);
      if (problem) throw new Error(problemWords(problem));
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const target = event.target instanceof Element ? event.target : undefined;
    // A typed lookup has a card with keys of its own.
    if (isTyping(event) || target?.closest('.card')) return;
    const command = commandOf(event) ?? (target?.closest('.entries') ? ARROWS[event.key] : undefined);
    if (!command) return;
    event.preventDefault();
    const at = indexOf(live.key);
    const row = rows[at];
    if (command === 'help') setShows({ ...shows, keys: !shows.keys });
    else if (command === 'next') choose(rows[at + 1]);
    else if (command === 'previous') choose(rows[Math.max(0, at - 1)]);
    else if (command === 'next-threat') {
      const threat = [...rows.slice(at + 1), ...rows].find(({ headline }) => isThreat(headline.tone));
      if (threat) choose(threat);
      else say('No threat is known on this page.');
    } else if (row) attempt(() => actOn(row, command));
    else say('Choose a row first.');
  }

  useLayoutEffect(() => {
    // A row that moves to its new place in the order loses the focus.
    const hasLostFocus = document.hasFocus() && document.activeElement === document.body;
    if (live.wantsFocus || hasLostFocus)
      section.current?.querySelector<HTMLElement>('[aria-current=true]')?.focus({ preventScroll: !live.wantsFocus });
    live.wantsFocus = false;
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });

  const tabStop = rows[Math.max(0, indexOf(currentKey))];
  const list = (label: string, listed: Row[]) => (
    <ul class="entries" aria-label={label}>
      {listed.map((row) => (
        <QueueRow
          key={keyOf(row.indicator)}
          row={row}
          isCurrent={keyOf(row.indicator) === currentKey}
          isTabStop={row === tabStop}
          onFocus={() => makeCurrent(row)}
          onChoose={() => choose(row)}
        />
      ))}
    </ul>
  );
  return (
    <section ref={section} class="queue">
      {finds ? (
        <QueueHeading {...{ finds, tabId, status, isPrivate }} onChecked={reload} onRestart={restart} />
      ) : (
        <p class={readError ? 'empty error' : 'empty'}>{readError ?? 'Reading the page…'}</p>
      )}
      <div class="scroller">
        {outside.length > 0 && list('On this page', outside)}
        {internal.length > 0 && (
          <details onToggle={({ currentTarget }) => setShows({ ...shows, internal: currentTarget.open })}>
            <summary>{internal.length.toLocaleString('en')} internal, never sent</summary>
            {shows.internal && list('Internal', internal)}
          </details>
        )}
      </div>
      <footer>
        <p role="status">{said}</p>
        <Failure error={error} />
        {shows.keys ? <KeyHelp canMove /> : <KeyHints />}
      </footer>
    </section>
  );
}
