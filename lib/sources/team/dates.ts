// Reads the dates of a notes file. A spreadsheet writes them in its user's order, which the file does not name.
import { DAY_MS } from '@/lib/intel/durations';

const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const TIME = String.raw`(?:[T ,]+(\d{1,2}):(\d\d)(?::(\d\d))?\s*([AP]M)?)?`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)${TIME}$`, 'i');
const YEAR_LAST = new RegExp(String.raw`^(\d\d?)([-/.])\s?(\d\d?)\2\s?(\d{4}|\d\d)${TIME}$`, 'i');

export type Order = 'day-first' | 'month-first';

/** The order that some date in the file proves, by a number over 12 or by its dots. */
export function orderIn(dates: readonly string[]): Order | undefined {
  const parts = dates.map((date) => YEAR_LAST.exec(date)).filter((match) => match !== null);
  if (parts.some(([, first, separator]) => Number(first) > 12 || separator === '.')) return 'day-first';
  return parts.some(([, , , second]) => Number(second) > 12) ? 'month-first' : undefined;
}

function timeOf(
  year = '',
  month = '',
  day = '',
  [hours = '0', minutes = '0', seconds = '0', half]: (string | undefined)[],
): number {
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === 'PM' ? 12 : 0) : Number(hours);
  const date = new Date(Date.UTC(Number(year.padStart(4, '20')), Number(month) - 1, Number(day)));
  const isReal = date.getUTCMonth() === Number(month) - 1 && date.getUTCDate() === Number(day);
  return isReal ? date.getTime() + ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 : NaN;
}

function readings(text: string, order?: Order): number[] {
  const [isYearFirst, year, month, day, ...time] = YEAR_FIRST.exec(text) ?? [];
  if (isYearFirst) return [timeOf(year, month, day, time)];
  const [isYearLast, first, , second, lastYear, ...lastTime] = YEAR_LAST.exec(text) ?? [];
  if (isYearLast)
    return [
      order === 'month-first' ? NaN : timeOf(lastYear, second, first, lastTime),
      order === 'day-first' ? NaN : timeOf(lastYear, first, second, lastTime),
    ];
  if (/^[4-7]\d{4}(?:[.,]\d+)?$/.test(text)) return [SPREADSHEET_EPOCH + Number(text.replace(',', '.')) * DAY_MS];
  if (/^\d{4}-\d\d-\d\d[T ]/.test(text)) return [Date.parse(text)];
  return /^(?=.*[a-z]{3})(?=.*\d.*\d\d)[\w ,.-]+$/i.test(text) ? [Date.parse(`${text} UTC`)] : [];
}

/** A time with no zone is in UTC. Of two readings the earlier is taken, which ends a “cleared” sooner and never later. */
export function readDate(text: string, order?: Order): { time: number; isGuess: boolean } | undefined {
  const times = new Set(readings(text, order).filter((time) => !Number.isNaN(time)));
  return times.size ? { time: Math.min(...times), isGuess: times.size > 1 } : undefined;
}
