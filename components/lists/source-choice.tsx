// Which sources a run asks, with the calls and the time that each would take.
import { counted } from '@/lib/intel/counted';
import { Check } from '@/components/ui/choices';
import { joined } from '@/components/ui/words';
import type { Asker } from '@/lib/features/settings/status';

/** A guess, for a source that sets no limit of its own. */
const SECONDS_A_CALL = 0.3;

function timeWords(calls: number, perMinute = Infinity): string {
  const seconds = Math.max(calls * SECONDS_A_CALL, (Math.ceil(calls / perMinute) - 1) * 60);
  if (seconds < 60) return 'under a minute';
  return seconds < 5400
    ? `about ${Math.round(seconds / 60)} min`
    : `about ${counted(Math.round(seconds / 3600), 'hour')}`;
}

type Props = {
  askers: readonly Asker[];
  chosen: readonly string[];
  /** The calls of each source, whether it is chosen or not. */
  calls: Readonly<Record<string, number>>;
  onChange: (chosen: string[]) => void;
};

export function SourceChoice({ askers, chosen, calls, onChange }: Props) {
  return (
    <fieldset class="source-choice" aria-label="Sources to ask">
      {askers.map(({ id, name, perMinute, leftToday = Infinity }) => {
        const count = calls[id] ?? 0;
        return (
          <div key={id}>
            <Check
              label={name}
              checked={chosen.includes(id)}
              onChange={(isChosen) => onChange(isChosen ? [...chosen, id] : chosen.filter((each) => each !== id))}
            />
            <span class="muted">
              {joined(
                [
                  counted(count, 'lookup'),
                  count > 0 && timeWords(Math.min(count, leftToday), perMinute),
                  count > leftToday && `pauses after ${leftToday.toLocaleString('en')} today`,
                ],
                ', ',
              )}
            </span>
          </div>
        );
      })}
    </fieldset>
  );
}
