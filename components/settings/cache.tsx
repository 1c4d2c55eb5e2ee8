import { counted } from '@/lib/intel/counted';
import { Check } from '@/components/ui/choices';
import { Failure } from '@/components/ui/failure';
import { size } from '@/components/ui/words';
import { send } from '@/lib/platform/messages/send';
import { useAttempt, useReply } from '@/components/ui/use-reply';
import { Panel, type PartProps } from './fields';

export function Cache({ settings: { keepsHistory }, change }: PartProps) {
  const held = useReply(() => send({ type: 'cache-size' }));
  const { error, attempt } = useAttempt();
  return (
    <Panel
      id="cache"
      title="Cache and history"
      about="Verdicts are reused for some hours, to save quota. Failures are never kept."
    >
      <div class="line">
        <button type="button" onClick={() => attempt(() => send({ type: 'clear-cache' }))}>
          Clear cache
        </button>
        <span class="muted">
          {held.value && `Holds ${counted(held.value.answers, 'answer')}, ${size(held.value.bytes)}.`}
        </span>
      </div>
      <Check
        label="Keep a history of lookups. The workbench lists it, and can clear it."
        checked={keepsHistory}
        onChange={(isOn) => change({ keepsHistory: isOn })}
      />
      <Failure error={error ?? held.error} />
    </Panel>
  );
}
