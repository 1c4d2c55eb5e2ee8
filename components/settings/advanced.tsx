// Numbers that few users ever change.
import { STATE_WORDS } from '@/components/ui/words';
import { Field, NumberField, type PartProps } from './fields';

export function Advanced({
  settings: { hoverDelayMs, cacheHours, cacheMegabytes, watchBudget, catalogueMirror },
  policy,
  change,
}: PartProps) {
  return (
    <details id="advanced" class="panel">
      <summary>
        <h2>Advanced</h2> <span class="muted">Hover delay, cache, watches and a mirror for lists</span>
      </summary>
      <div class="stack">
        <div class="columns">
          <NumberField
            label="Hover delay, in milliseconds"
            value={hoverDelayMs}
            min={200}
            max={3000}
            onChange={(ms) => change({ hoverDelayMs: ms })}
          />
          <NumberField
            label="Cache size limit, in MB"
            value={cacheMegabytes}
            min={1}
            max={2000}
            onChange={(megabytes) => change({ cacheMegabytes: megabytes })}
          />
          <NumberField
            label="Lookups a day for watches"
            value={watchBudget}
            min={0}
            max={10_000}
            onChange={(lookups) => change({ watchBudget: lookups })}
          />
          <Field label="Mirror of the public lists" hint="For a network that cannot reach their publishers.">
            {(control) => (
              <input
                {...control}
                key={catalogueMirror}
                placeholder="https://"
                disabled={policy.fixed.catalogueMirror !== undefined}
                defaultValue={catalogueMirror}
                onChange={({ currentTarget }) => change({ catalogueMirror: currentTarget.value })}
              />
            )}
          </Field>
        </div>
        <p class="muted">The number of hours that a verdict is reused before the service is asked again:</p>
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
        </div>
      </div>
    </details>
  );
}
