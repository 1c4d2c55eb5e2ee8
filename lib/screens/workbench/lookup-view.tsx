import { Card } from '@/components/card';
import { LiveCard } from '@/components/live-card';
import { useAnswer } from '@/components/use-answer';
import { formatIndicator } from '@/lib/finder';
import { contentOf } from '@/lib/messages/card-content';
import type { Action, Subject } from '@/lib/messages/requests';
import { send } from '@/lib/messages/send';
import { useReply } from '../use-reply';
import { Scan } from './scan';

function One({ subject, action }: { subject: Subject; action: Action }) {
  const { indicator } = subject;
  const lookup = useAnswer(indicator, action, {});
  const own = useReply(() => send({ type: 'status' })).value?.settings;
  const isInternal = lookup.answer?.findings[0]?.outcome.state === 'withheld';
  const canScan = indicator?.type === 'url' && lookup.answer && !lookup.answer.hiddenBy && !isInternal;
  return (
    <>
      <Card subject={subject} lookup={lookup} inWorkbench />
      {canScan && own && <Scan indicator={indicator} lookup={lookup} own={own} />}
    </>
  );
}

type Props = { text: string; action: Action; onLookUp: (text: string) => void };

export function LookupView({ text, action, onLookUp }: Props) {
  if (!text) {
    return (
      <div class="panel empty">
        <h2>Look up an indicator</h2>
        <p>Type or paste a domain, an IP address, a URL, a hash or a CVE id. Defanged values and lists are fine.</p>
      </div>
    );
  }
  const content = contentOf(text, action);
  return (
    <div class="lookup">
      {content.kind === 'one' ? (
        <One {...content} />
      ) : (
        <LiveCard content={content} showsKnown onPivot={(indicator) => onLookUp(formatIndicator(indicator))} />
      )}
    </div>
  );
}
