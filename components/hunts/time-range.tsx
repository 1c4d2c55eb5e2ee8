import { DAY_MS } from '@/lib/intel/durations';
import { dayOf } from '@/components/ui/words';
import type { HuntRange } from '@/lib/features/hunts/range';

const DAYS = [1, 7, 30, 90];

export function TimeRange({ range, onRange }: { range: HuntRange; onRange: (range: HuntRange) => void }) {
  const between = { from: dayOf(Date.now() - 7 * DAY_MS), to: dayOf(Date.now()) };
  return (
    <>
      <select
        aria-label="Time range"
        value={'days' in range ? range.days : ''}
        onChange={({ currentTarget: { value } }) => onRange(value ? { days: Number(value) } : between)}
      >
        {DAYS.map((days) => (
          <option key={days} value={days}>
            Last {days === 1 ? '24 hours' : `${days} days`}
          </option>
        ))}
        <option value="">Between two days (UTC)</option>
      </select>
      {'from' in range &&
        (['from', 'to'] as const).map((end) => (
          <input
            key={end}
            type="date"
            aria-label={end === 'from' ? 'First day' : 'Last day'}
            value={range[end]}
            onChange={(event) => onRange({ ...range, [end]: event.currentTarget.value })}
          />
        ))}
    </>
  );
}
