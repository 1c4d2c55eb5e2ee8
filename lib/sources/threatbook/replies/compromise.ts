import { z } from 'zod';
import { formatIndicator, readIndicators, type Indicator } from '@/lib/finder';
import { dictionary, payload, record, text } from './fields';
import { judgmentFields, readJudgments, type Reading } from './shared';

const entry = record({ threat_level: text, confidence_level: text, severity: text, ...judgmentFields });
const entries = dictionary(entry);
const schema = z.object({ ips: entries, domains: entries });

export function entryAbout(body: unknown, subject: Indicator): z.output<typeof entry> {
  const { ips, domains } = schema.parse(payload(body));
  // The reply is keyed by what was asked, perhaps respelt or without its port. Another value's record never counts.
  const about = Object.entries({ ...ips, ...domains }).flatMap(([key, wire]) => {
    const [named] = readIndicators(key);
    return named?.value === subject.value ? [{ named, wire }] : [];
  });
  const exact = about.find(({ named }) => formatIndicator(named) === formatIndicator(subject));
  return (exact ?? about.find(({ named }) => named.port === undefined))?.wire;
}

export function readCompromise(body: unknown, subject: Indicator): Reading | undefined {
  const wire = entryAbout(body, subject);
  const level = wire?.threat_level?.toLowerCase();
  if (!wire || (level !== 'malicious' && level !== 'safe')) return undefined;

  const allowListed = wire.whitelist ?? false;
  // `safe` rules out five kinds of threat only, so by itself it is no verdict.
  const otherwise = allowListed ? 'benign' : 'unknown';
  const confidence = wire.confidence_level?.toLowerCase().replace('midium', 'medium');
  return {
    verdict: level === 'malicious' ? 'malicious' : otherwise,
    labels: readJudgments(wire),
    reasons: [],
    allowListed,
    facts: { compromise: { confidence, severity: wire.severity?.toLowerCase() } },
  };
}
