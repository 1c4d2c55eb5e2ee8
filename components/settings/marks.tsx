import { useState } from 'preact/hooks';
import { Check } from '@/components/ui/choices';
import { Failure } from '@/components/ui/failure';
import { readIndicators } from '@/lib/finder';
import { withoutCredentials } from '@/lib/intel/indicator';
import { parseIgnored } from '@/lib/platform/settings/ignored';
import type { MarkKind, Settings } from '@/lib/platform/settings/schema';
import { useAttempt } from '@/components/ui/use-reply';
import { AddField, Field, Panel, RemovableList, type PartProps } from './fields';

export const MARK_KIND_WORDS: Record<MarkKind, string> = {
  domain: 'Domains',
  ip: 'IP addresses',
  url: 'URLs',
  hash: 'Hashes',
  cve: 'CVE ids',
  link: 'Links to other sites',
};

const HOVER_KEYS: [Settings['hoverKey'], string][] = [
  ['none', 'No key'],
  ['alt', 'Alt or Option'],
  ['ctrl', 'Ctrl or Command'],
  ['shift', 'Shift'],
];

const valuesIn = (text: string) => readIndicators(text).map((indicator) => withoutCredentials(indicator).value);

const withIgnored = ({ ignored }: Settings, values: string[]) => ({
  ignored: [...new Set([...ignored, ...values])].toSorted(),
});

/** A card can only bring the user here: a page must not be able to hide its own values from the analyst. */
export function IgnorePrompt({ text, settings, change }: PartProps & { text: string }) {
  const [isDeclined, setDeclined] = useState(false);
  const [value] = valuesIn(text);
  if (!value || isDeclined) return null;
  const isIgnored = settings.ignored.includes(value);
  return (
    <Panel
      title={isIgnored ? 'Ignored' : 'Ignore this value?'}
      about="An ignored value is not marked on any site. You can still look it up."
    >
      <p class="mono">{value}</p>
      {!isIgnored && (
        <div class="line">
          <button type="button" class="primary" onClick={() => change(withIgnored(settings, [value]))}>
            Stop marking it
          </button>
          <button type="button" onClick={() => setDeclined(true)}>
            Cancel
          </button>
        </div>
      )}
    </Panel>
  );
}

export function Marks({ settings, change }: PartProps) {
  const { unmarked, ignored } = settings;
  const { error, attempt } = useAttempt();
  const ignore = (typed: string) => change(withIgnored(settings, parseIgnored(typed)));
  const toggle = (kind: MarkKind, isOn: boolean) =>
    change({ unmarked: isOn ? unmarked.filter((each) => each !== kind) : [...unmarked, kind] });
  return (
    <Panel
      id="marks"
      title="Marks"
      about="Choose what to mark and what to ignore. Ignoring a host also ignores its URLs."
    >
      <div class="line">
        {(Object.entries(MARK_KIND_WORDS) as [MarkKind, string][]).map(([kind, label]) => (
          <Check key={kind} label={label} checked={!unmarked.includes(kind)} onChange={(isOn) => toggle(kind, isOn)} />
        ))}
      </div>
      <p class="muted">
        All links to other sites are marked on Console sites. On other sites, a link is marked only if it is wrapped or
        its text is an indicator.
      </p>
      <Check
        label="Mark internal values too, such as private addresses"
        checked={settings.marksInternal}
        onChange={(marksInternal) => change({ marksInternal })}
      />
      <RemovableList
        items={ignored}
        removal={(value) => `Mark ${value} again`}
        onChange={(rest) => change({ ignored: rest })}
      >
        {(value) => <span class="mono">{value}</span>}
      </RemovableList>
      <AddField
        label="Value to ignore"
        placeholder="A value to ignore"
        button="Ignore"
        onAdd={ignore}
        attempt={attempt}
      />
      <Failure error={error} />
    </Panel>
  );
}

export function Hover({ settings, change }: PartProps) {
  return (
    <Panel id="hover" title="Hover">
      <Check
        label="Look up on hover. When off, the card shows what is known and has a button."
        checked={settings.hoverLooksUp}
        onChange={(hoverLooksUp) => change({ hoverLooksUp })}
      />
      <div class="columns">
        <Field label="Key to hold">
          {(control) => (
            <select
              {...control}
              value={settings.hoverKey}
              onChange={(event) => change({ hoverKey: HOVER_KEYS[event.currentTarget.selectedIndex]?.[0] ?? 'none' })}
            >
              {HOVER_KEYS.map(([key, name]) => (
                <option key={key} value={key}>
                  {name}
                </option>
              ))}
            </select>
          )}
        </Field>
      </div>
    </Panel>
  );
}
