import type { Headline } from '@/lib/intel/findings';
import { counted } from '@/lib/intel/counted';

export const STATE_WORDS: Record<Headline['state'], string> = {
  malicious: 'Malicious',
  suspicious: 'Suspicious',
  benign: 'Benign',
  unknown: 'Unknown',
  cleared: 'Cleared',
  rated: 'Known vulnerability',
  analysing: 'Analysing',
  'not-sent': 'Not sent',
  'not-checked': 'Not checked',
};

export function headlineWords({ state, ofHost, ofParent, grade }: Headline): string {
  if (grade) return `${grade.charAt(0).toUpperCase()}${grade.slice(1, 12)} severity`;
  if (ofParent) return `Parent domain ${state}`;
  return ofHost ? `Host ${state}` : STATE_WORDS[state];
}

const QUALIFIER_WORDS: Record<NonNullable<Headline['qualifier']>, string> = {
  'inbound-only': 'inbound only',
  listed: 'in a feed',
  'last-known': 'last known',
  disputed: 'disputed',
  'partly-checked': 'partly checked',
  exploited: 'exploited',
};

export const qualifierWords = ({ qualifier, isImported }: Headline): string =>
  [qualifier && QUALIFIER_WORDS[qualifier], isImported && 'imported'].filter(Boolean).join(', ');

/** The parts that are there, in one line. */
export const joined = (parts: readonly unknown[], separator = ' · '): string => parts.filter(Boolean).join(separator);

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export function ago(time: number, now = Date.now()): string {
  const minutes = Math.floor((now - time) / 60_000);
  const days = Math.floor(minutes / 1440);
  // The service's times carry no zone, so one may lie some hours ahead.
  if (days < -1) return `on ${dayOf(time)}`;
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (days < 1) return `${Math.floor(minutes / 60)} h ago`;
  if (days < 60) return `${counted(days, 'day')} ago`;
  return days < 730 ? `${Math.floor(days / 30.4)} months ago` : `${Math.floor(days / 365)} years ago`;
}

export function size(bytes: number): string {
  if (bytes < 1000) return counted(bytes, 'byte');
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
