import { useState } from 'preact/hooks';
import { Check } from '@/components/ui/choices';
import { Failure } from '@/components/ui/failure';
import { Loading } from '@/components/ui/loading';
import { useKeptState } from '@/components/ui/use-kept-state';
import { ago } from '@/components/ui/words';
import { counted } from '@/lib/intel/counted';
import { send } from '@/lib/platform/messages/send';
import { useAttempt, useReply } from '@/components/ui/use-reply';
import { VerdictTable } from './verdict-table';
import { Watches } from './watches';

const PAGE = 100;

export function HistoryView() {
  const [view, setView] = useKeptState('history', { text: '', most: PAGE });
  const [isAsking, setAsking] = useState(false);
  const history = useReply(() => send({ type: 'history', ...view }), [view]);
  const { keepsHistory: isKept, watchBudget } = useReply(() => send({ type: 'status' })).value?.settings ?? {};
  const { error, attempt } = useAttempt();
  const { total = 0, rows = [] } = history.value ?? {};

  function clear(): void {
    setAsking(false);
    attempt(() => send({ type: 'clear-history' }));
  }
  return (
    <>
      <div class="lookup-field">
        <input
          type="search"
          aria-label="Search the history"
          placeholder="A value, a verdict, or “changed”"
          value={view.text}
          onInput={(event) => setView({ text: event.currentTarget.value, most: PAGE })}
        />
      </div>
      <div class="line history-tools">
        {isKept !== undefined && (
          <Check
            label="Keep a history"
            checked={isKept}
            onChange={(keepsHistory) => attempt(() => send({ type: 'change-settings', changes: { keepsHistory } }))}
          />
        )}
        {isAsking && <span>Delete every entry?</span>}
        {isAsking && (
          <button type="button" class="primary" onClick={clear}>
            Delete
          </button>
        )}
        <button type="button" onClick={() => setAsking(!isAsking)}>
          {isAsking ? 'Cancel' : 'Clear history'}
        </button>
      </div>
      {watchBudget !== undefined && !view.text && <Watches budget={watchBudget} />}
      <Failure error={error ?? history.error} />
      {!history.value && !history.error && <Loading />}
      {history.value && !total && (
        <div class="panel empty stack">
          <h2>{view.text ? 'No entry matches' : 'No lookups yet'}</h2>
          <p>
            {isKept === false
              ? 'History is off, so new lookups are not saved.'
              : 'What you look up is listed here, on this machine only.'}
          </p>
        </div>
      )}
      {total > 0 && (
        <section class="panel stack history">
          <VerdictTable
            rows={rows}
            lastHeading="Last look"
            lastCell={({ at }) => <span title={new Date(at).toLocaleString()}>{ago(at)}</span>}
          />
          <p class="muted">
            {rows.length < total && `${rows.length} of `}
            {counted(total, 'value')}.{' '}
            {rows.length < total && (
              <button type="button" class="link" onClick={() => setView({ ...view, most: view.most + 4 * PAGE })}>
                Show more
              </button>
            )}
          </p>
        </section>
      )}
    </>
  );
}
