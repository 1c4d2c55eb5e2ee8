// How many values the page holds, and what checking them costs.
import { browser } from 'wxt/browser';
import { counted } from '@/lib/intel/counted';
import { Failure } from '@/components/ui/failure';
import { useAttempt } from '@/components/ui/use-reply';
import { NOT_IN_PRIVATE } from '@/lib/features/lists/entry';
import type { Status } from '@/lib/features/settings/status';
import { send } from '@/lib/platform/messages/send';
import { useCheck } from './use-check';
import type { Finds } from './use-finds';

type Props = {
  finds: Finds;
  tabId: number;
  status: Status;
  isPrivate: boolean;
  onChecked: () => void;
  onRestart: () => void;
};

export function QueueHeading({ finds, tabId, status, isPrivate, onChecked, onRestart }: Props) {
  const { total, rows, hasMore, unchecked, calls } = finds;
  const { askers, policy, usage } = status;
  const check = useCheck(isPrivate, onChecked);
  const { error, attempt } = useAttempt();
  const isOverBudget = calls > (policy.listBudget ?? calls);
  const isAllChecked = rows.every(({ headline }) => headline.state !== 'not-checked');
  function openAsList(): Promise<void> {
    if (isPrivate) throw new Error(NOT_IN_PRIVATE);
    return send({ type: 'take-page', tabId });
  }
  const action = check.progress ? (
    <button type="button" onClick={check.stop}>
      Stop
    </button>
  ) : unchecked.length ? (
    <button
      type="button"
      class="primary"
      disabled={isOverBudget}
      aria-describedby="cost"
      onClick={() => check.start(unchecked)}
    >
      Check {unchecked.length.toLocaleString('en')}
    </button>
  ) : !askers.length ? (
    <button type="button" onClick={() => void browser.runtime.openOptionsPage()}>
      Add a key
    </button>
  ) : (
    total > 0 && isAllChecked && <span class="muted">All checked</span>
  );
  return (
    <>
      <div class="title">
        <h2>
          {hasMore
            ? `${total.toLocaleString('en')} seen so far`
            : total
              ? counted(total, 'indicator')
              : 'No indicators'}
        </h2>
        {action}
      </div>
      <div class="more stack">
        {check.progress ? (
          <p class="line">
            <progress aria-label="Checked" value={check.progress.done} max={check.progress.total} />
            {check.progress.done} of {check.progress.total}
          </p>
        ) : (
          calls > 0 && (
            <p id="cost" class="muted">
              Checking costs {counted(calls, 'lookup')}.
              {isOverBudget
                ? ` Your organisation’s policy allows ${policy.listBudget} in one run. Open a list to choose some.`
                : usage.allowance && ` About ${usage.allowance.left} free lookups are left today.`}
            </p>
          )
        )}
        {hasMore && <p class="muted">This table loads rows as you scroll. Scroll to collect more.</p>}
        {!total && <p class="muted">Values appear here as the page shows them.</p>}
        {total > rows.length && <p class="muted">The worst {rows.length.toLocaleString('en')} are listed.</p>}
        {total > 0 && (
          <p class="onward">
            <button type="button" class="link" onClick={() => attempt(openAsList)}>
              Open as a list
            </button>
            <button type="button" class="link" title="Forgets the values that have left the page" onClick={onRestart}>
              Start again
            </button>
          </p>
        )}
        <Failure error={check.error ?? error} />
      </div>
    </>
  );
}
