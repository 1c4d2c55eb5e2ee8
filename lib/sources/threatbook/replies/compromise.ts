import { z } from 'zod';
import { formatIndicator, readIndicators, type Indicator } from '@/lib/finder';
import { dictionary, record, text } from '@/lib/sources/kit/fields';
import type { Reading } from './fields';
import { judgmentFields, judgmentLabels } from './host';

const entrySchema = record({ threat_level: text, confidence_level: text, severity: text, ...judgmentFields });
const entries = dictionary(entrySchema);
export const compromiseSchema = z.object({ ips: entries, domains: entries });
export type CompromiseReply = z.output<typeof compromiseSchema>;

export function entryAbout({ ips, domains }: CompromiseReply, subject: Indicator): z.output<typeof entrySchema> {
  // The key is the value that was asked about, perhaps in another spelling or without its port. Other keys are ignored.
  const matches = Object.entries({ ...ips, ...domains }).flatMap(([key, entry]) => {
    const [named] = readIndicators(key);
    return named?.value === subject.value ? [{ named, entry }] : [];
  });
  const exact = matches.find(({ named }) => formatIndicator(named) === formatIndicator(subject));
  return (exact ?? matches.find(({ named }) => named.port === undefined))?.entry;
}

export function assessCompromise(reply: CompromiseReply, subject: Indicator): Reading | undefined {
  const entry = entryAbout(reply, subject);
  const level = entry?.threat_level?.toLowerCase();
  if (!entry || (level !== 'malicious' && level !== 'safe')) return undefined;

  const allowListed = entry.whitelist ?? false;
  // `safe` rules out only five kinds of threat, so it means Benign only for an allow-listed value.
  const safeVerdict = allowListed ? 'benign' : 'unknown';
  const confidence = entry.confidence_level?.toLowerCase().replace('midium', 'medium');
  return {
    verdict: level === 'malicious' ? 'malicious' : safeVerdict,
    labels: judgmentLabels(entry),
    reasons: [],
    allowListed,
    facts: { compromise: { confidence, severity: entry.severity?.toLowerCase() } },
  };
}
