import { formatIndicator, type Indicator } from '@/lib/finder';
import type { Headline } from '@/lib/intel/findings';
import { isHash, keyOf } from '@/lib/intel/indicator';
import { Pill } from './pill';
import { STATE_WORDS } from './words';

type Entry = { indicator: Indicator; headline?: Headline };
type Props<Each> = { label: string; entries: readonly Each[]; onChoose: (entry: Each) => void };

export const shortened = (indicator: Indicator) =>
  isHash(indicator) ? `${indicator.value.slice(0, 10)}…${indicator.value.slice(-8)}` : formatIndicator(indicator);

/** A list of indicators, each with what is known of it. */
export function Entries<Each extends Entry>({ label, entries, onChoose }: Props<Each>) {
  return (
    <ul class="entries" aria-label={label}>
      {entries.map((entry) => {
        const { indicator, headline } = entry;
        return (
          <li key={keyOf(indicator)}>
            <button type="button" title={formatIndicator(indicator)} onClick={() => onChoose(entry)}>
              <span class="mono">{shortened(indicator)}</span>{' '}
              {headline?.tone ? (
                <Pill headline={headline} />
              ) : (
                <span class="muted">{headline && STATE_WORDS[headline.state]}</span>
              )}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
