import { Failure } from '@/components/ui/failure';
import { useAttempt, useReply } from '@/components/ui/use-reply';
import { dayOf } from '@/components/ui/words';
import { formatIndicator, type Indicator } from '@/lib/finder';
import { counted } from '@/lib/intel/counted';
import { send } from '@/lib/platform/messages/send';
import { VerdictTable } from './verdict-table';

/** It shows only while something is watched. */
export function Watches({ budget }: { budget: number }) {
  const watches = useReply(() => send({ type: 'watches' }));
  const { error, attempt } = useAttempt();
  const { rows = [], spent = 0 } = watches.value ?? {};
  const stop = (indicator?: Indicator) => attempt(() => send({ type: 'stop-watching', indicator }));
  if (!rows.length) return <Failure error={watches.error} />;
  return (
    <section class="panel stack history watches" aria-label="Watches">
      <div class="line">
        <h2>{counted(rows.length, 'watched value')}</h2>
        <span class="muted">
          {spent} of {counted(budget, 'lookup')} spent today.
          {rows.length > budget && ' That is too few for all, so they take turns.'}
        </span>
        <button type="button" onClick={() => stop()}>
          Stop all
        </button>
      </div>
      <Failure error={error} />
      <VerdictTable
        rows={rows}
        lastHeading="Watched until"
        lastCell={({ indicator, until }) => (
          <>
            {dayOf(until)}{' '}
            <button
              type="button"
              class="link"
              aria-label={`Stop watching ${formatIndicator(indicator)}`}
              onClick={() => stop(indicator)}
            >
              Stop
            </button>
          </>
        )}
      />
    </section>
  );
}
