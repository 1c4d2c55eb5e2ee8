import { Check } from '@/components/ui/choices';
import { Failure } from '@/components/ui/failure';
import { counted, size, STATE_WORDS } from '@/components/ui/words';
import { send } from '@/lib/platform/messages/send';
import { useAttempt, useReply } from '@/components/ui/use-reply';
import { NumberField, Panel, type PartProps } from './fields';

export function Cache({ settings: { cacheHours, cacheMegabytes, keepsHistory }, change }: PartProps) {
  const held = useReply(() => send({ type: 'cache-size' }));
  const { error, attempt } = useAttempt();
  return (
    <Panel
      title="Cache and history"
      about="For how many hours a verdict is reused before the service is asked again. Failures are never kept."
    >
      <div class="columns narrow">
        {(['malicious', 'suspicious', 'unknown', 'benign'] as const).map((verdict) => (
          <NumberField
            key={verdict}
            label={STATE_WORDS[verdict]}
            value={cacheHours[verdict]}
            min={0}
            max={24 * 90}
            step="any"
            onChange={(hours) => change({ cacheHours: { ...cacheHours, [verdict]: hours } })}
          />
        ))}
        <NumberField
          label="Size limit, in MB"
          value={cacheMegabytes}
          min={1}
          max={2000}
          onChange={(megabytes) => change({ cacheMegabytes: megabytes })}
        />
      </div>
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
