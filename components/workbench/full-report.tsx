import { useEffect, useRef, useState } from 'preact/hooks';
import { ReportView } from '@/components/report/report-view';
import { useKeptState } from '@/components/ui/use-kept-state';
import type { Dossier } from '@/lib/intel/report';
import type { Answer } from '@/lib/intel/findings';
import { onNotice } from '@/lib/platform/messages/listen';
import { send } from '@/lib/platform/messages/send';
import { settled } from '@/components/ui/use-reply';

/** The rest of the replies behind a card's answer. It spends nothing unless the user asks for more. */
export function FullReport({ answer }: { answer: Answer }) {
  const [state, setState] = useState<{ dossier?: Dossier; error?: string; isBusy: boolean }>({ isBusy: true });
  const [sandbox, setSandbox] = useKeptState<string | undefined>('sandbox', undefined);
  const latest = useRef(0);

  async function load(chosen: string | undefined, spends = false): Promise<void> {
    const turn = ++latest.current;
    setSandbox(chosen);
    setState((before) => ({ ...before, isBusy: true }));
    const { value, error } = await settled(
      send({ type: 'dossier', indicator: answer.indicator, sandbox: chosen, spends }),
    );
    if (turn === latest.current) setState({ dossier: value, error, isBusy: false });
  }

  useEffect(() => void load(sandbox), [answer]);
  const isWaiting = state.dossier?.trouble?.outcome.state === 'analysing';
  useEffect(
    () => (isWaiting ? onNotice((what) => what === 'analysis' && void load(sandbox)) : undefined),
    [isWaiting, sandbox],
  );

  return (
    <ReportView
      {...state}
      sandbox={sandbox}
      onSandbox={(chosen) => void load(chosen, chosen !== undefined)}
      onPorts={() => void load(undefined, true)}
      loadRaw={(part) => send({ type: 'raw-reply', source: part.source, subject: part.subject, sandbox: part.sandbox })}
    />
  );
}
