import { Card } from '@/components/card/card';
import { LiveCard } from '@/components/card/live-card';
import { LookupField } from '@/components/ui/lookup-field';
import { useAnswer } from '@/components/card/use-answer';
import { formatIndicator } from '@/lib/finder';
import { hiddenBy } from '@/lib/intel/indicator';
import { contentOf } from '@/lib/platform/messages/card-content';
import type { Action, Subject } from '@/lib/platform/messages/shapes';
import { reportsAbout, routeText, type Route } from '@/lib/platform/messages/routes';
import { send } from '@/lib/platform/messages/send';
import { useReply } from '@/components/ui/use-reply';
import { FullReport } from './full-report';
import { Scan } from './scan';

type Going = { onGo: (route: Route) => void };

function One({ subject, action, onGo }: Going & { subject: Subject; action: Action }) {
  const { indicator } = subject;
  const asked = useAnswer(indicator, action, {});
  const { answer } = asked;
  const lookup: typeof asked = {
    ...asked,
    open: (destination) =>
      destination.page === 'reports' ? onGo(reportsAbout(destination.indicator)) : asked.open(destination),
  };
  const status = useReply(() => send({ type: 'status' })).value;
  const policy = status?.policy;
  const isInternal = answer?.findings.some(({ outcome }) => outcome.state === 'withheld');
  const canScan = indicator?.type === 'url' && answer && !hiddenBy(answer.indicator) && !isInternal;
  return (
    <>
      <Card subject={subject} lookup={lookup} inWorkbench />
      <div class="stack">
        {canScan && policy?.forbidUrlScans && (
          <p class="panel">Your organisation’s policy forbids URL scans, so only the host is looked up.</p>
        )}
        {canScan && status && !policy?.forbidUrlScans && <Scan indicator={indicator} lookup={lookup} status={status} />}
        {answer && <FullReport answer={answer} />}
      </div>
    </>
  );
}

export function LookupView({ text, action, onGo }: Going & { text: string; action: Action }) {
  const lookUp = (typed: string) => onGo({ view: 'lookup', text: routeText(typed) });
  const content = contentOf(text, action);
  return (
    <>
      <LookupField initial={text} takesFocus={!text} hasButton onLookUp={lookUp} />
      {text ? (
        <div class="lookup">
          {content.kind === 'one' ? (
            <One {...content} onGo={onGo} />
          ) : (
            <LiveCard content={content} showsKnown onPivot={(indicator) => lookUp(formatIndicator(indicator))} />
          )}
        </div>
      ) : (
        <div class="panel empty stack">
          <h2>Look up an indicator</h2>
          <p>Type or paste a domain, an IP address, a URL, a hash or a CVE id. Defanged values and lists are fine.</p>
          <p>In the address bar, type “ioc”, a space and the value.</p>
        </div>
      )}
    </>
  );
}

/** Where the shortcut leads when the browser keeps the selection from extensions. */
export function Unreadable({ onGo }: Going) {
  return (
    <>
      <LookupField takesFocus hasButton onLookUp={(typed) => onGo({ view: 'lookup', text: routeText(typed) })} />
      <div class="panel empty stack">
        <h2>The shortcut cannot read the selection there</h2>
        <p>The browser hides the text of PDFs and of its own pages from extensions.</p>
        <p>Right-click the selection and choose “Look up”, or copy it and paste it above.</p>
      </div>
    </>
  );
}
