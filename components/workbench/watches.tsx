import { Pivot } from '@/components/report/cell';
import { Failure } from '@/components/ui/failure';
import { Pill } from '@/components/ui/pill';
import { useAttempt, useReply } from '@/components/ui/use-reply';
import { ago, counted, dayOf, headlineWords } from '@/components/ui/words';
import { formatIndicator, type Indicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import { send } from '@/lib/platform/messages/send';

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
      <table>
        <thead>
          <tr>
            {['Verdict', 'Indicator', 'Change', 'Watched until'].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ indicator, headline, was, until }) => (
            <tr key={keyOf(indicator)}>
              <td class="short">
                <Pill headline={headline} />
              </td>
              <td class="mono">
                <Pivot indicator={indicator}>{formatIndicator(indicator)}</Pivot>
              </td>
              <td class="short">{was && <strong>{`Was ${headlineWords(was.headline)} ${ago(was.at)}`}</strong>}</td>
              <td class="short muted">
                {dayOf(until)}{' '}
                <button
                  type="button"
                  class="link"
                  aria-label={`Stop watching ${formatIndicator(indicator)}`}
                  onClick={() => stop(indicator)}
                >
                  Stop
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
