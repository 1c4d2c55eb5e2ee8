import { useState } from 'preact/hooks';
import { Failure } from '@/components/ui/failure';
import { refusalWords, Severity } from '@/components/report/threat-reports';
import { routeToHash } from '@/lib/platform/messages/routes';
import { send } from '@/lib/platform/messages/send';
import { useCall } from '@/components/ui/use-reply';

const SHOWN = 5;

function List({ isPrivate }: { isPrivate: boolean }) {
  const { value: outcome, error } = useCall(() => send({ type: 'search-reports', search: {}, private: isPrivate }));
  const reports = outcome?.state === 'found' ? outcome.reports.slice(0, SHOWN) : undefined;
  return (
    <div class="more stack">
      <Failure error={error ?? (outcome && outcome.state !== 'found' ? refusalWords(outcome) : undefined)} />
      {!outcome && !error && <p class="muted">Loading…</p>}
      {reports?.length === 0 && <p class="muted">The service lists no reports.</p>}
      {reports?.map(({ id, title, severity }, at) => (
        <p key={at} class="headline">
          <a
            href={`/workbench.html${routeToHash(id ? { view: 'report', id } : { view: 'reports', search: {} })}`}
            target="_blank"
          >
            {title}
          </a>
          <Severity severity={severity} />
        </p>
      ))}
    </div>
  );
}

/** Loaded only on request, since it costs a call. */
export function LatestReports({ isPrivate }: { isPrivate: boolean }) {
  const [isAsked, setAsked] = useState(false);
  return (
    <section>
      <div class="title">
        <h2>Threat reports</h2>
        {isAsked ? (
          <a href="/workbench.html#/reports" target="_blank">
            All reports
          </a>
        ) : (
          <button type="button" class="link" onClick={() => setAsked(true)}>
            Show the latest
          </button>
        )}
      </div>
      {isAsked && <List isPrivate={isPrivate} />}
    </section>
  );
}
