import { useEffect, useRef, useState } from 'preact/hooks';
import { ReportView } from '@/components/report/report-view';
import { useKeptState } from '@/components/ui/use-kept-state';
import { settled } from '@/components/ui/use-reply';
import type { Answer } from '@/lib/intel/findings';
import { onNotice } from '@/lib/platform/messages/listen';
import { send, type ReplyTo } from '@/lib/platform/messages/send';

/** The rest of the replies behind a card's answer. It spends nothing unless the user asks for more. */
export function FullReport({ answer }: { answer: Answer }) {
  const [state, setState] = useState<{ report?: ReplyTo<'full-report'>; error?: string; isBusy: boolean }>({
    isBusy: true,
  });
  const [run, setRun] = useKeptState<string | undefined>('run', undefined);
  const latest = useRef({ turn: 0, isSpending: false }).current;

  async function load(chosen: string | undefined, spends = false): Promise<void> {
    // The reply to the user's own request may say why it failed, so no other may overtake it.
    if (latest.isSpending && !spends && chosen === run) return;
    const turn = ++latest.turn;
    latest.isSpending = spends;
    setRun(chosen);
    setState((before) => ({ ...before, isBusy: true }));
    const { value, error } = await settled(
      send({ type: 'full-report', indicator: answer.indicator, run: chosen, spends }),
    );
    if (turn !== latest.turn) return;
    latest.isSpending = false;
    setState({ report: value, error, isBusy: false });
  }

  useEffect(() => void load(run), [answer]);
  // The card does not follow a run that has found no threat, so that is followed here.
  const follows = run !== undefined && state.report?.extra?.outcome.state !== 'failed';
  useEffect(() => (follows ? onNotice((what) => what === 'verdicts' && void load(run)) : undefined), [follows, run]);

  return (
    <ReportView
      {...state}
      run={run}
      onRun={(chosen) => void load(chosen, chosen !== undefined)}
      onPorts={() => void load(undefined, true)}
      loadRaw={(question) => send({ type: 'raw-reply', question })}
    />
  );
}
