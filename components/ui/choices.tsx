import { useId } from 'preact/hooks';
import type { Level } from '@/lib/platform/settings/schema';

export const LEVEL_WORDS: Record<Level, { name: string; meaning: string }> = {
  off: { name: 'Off', meaning: 'No marks, and the site cannot tell that Loupe is there. Right-click still works.' },
  mark: { name: 'Mark', meaning: 'Neutral marks, and a verdict on hover.' },
  console: {
    name: 'Console',
    meaning:
      'Marks also show the verdicts that you already know. The site can read those colours, so grant it only to sites that you trust.',
  },
};

type Props = { label: string; level: Level; disabled?: boolean; onChange: (level: Level) => void };

export function LevelPicker({ label, level, disabled, onChange }: Props) {
  const name = useId();
  return (
    <fieldset class="segments" aria-label={label} disabled={disabled}>
      {(['off', 'mark', 'console'] as const).map((each) => (
        <label key={each} title={LEVEL_WORDS[each].meaning}>
          <input type="radio" name={name} checked={each === level} onChange={() => onChange(each)} />
          {LEVEL_WORDS[each].name}
        </label>
      ))}
    </fieldset>
  );
}

type CheckProps = { label: string; checked: boolean; disabled?: boolean; onChange: (checked: boolean) => void };

export function Check({ label, checked, disabled, onChange }: CheckProps) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
