// What the replies on addresses and on domains share. Where v1 and v2 name a field differently, both names are read.
import { z } from 'zod';
import { labelKey, type Facts, type Verdict } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';
import { mergeLabels, verdictFromLabels, weighReasons } from '../labels';
import { count, flag, isObject, list, record, scalar, scalars, text, texts, time } from '@/lib/sources/kit/fields';
import { verdict, type Reading } from './fields';

const MOST_REASONS = 3;

const tagGroup = record({ labels: texts, lables: texts, intel_labels: texts, tags: texts }).transform(
  (group) => group && Object.values(group).flat(),
);

/** The names of families, actors and campaigns. They come as plain strings, or in groups whose key varies. */
const tagNames = list(z.union([text.pipe(z.string()), tagGroup])).transform((groups) => groups.flat());

/** What the v1 endpoints send in place of a verdict. */
export const judgmentFields = {
  judgments: texts,
  whitelist: flag,
  APT: flag,
  family: texts,
  threat_actor: texts,
  tag_categories: tagNames,
};

export function judgmentLabels(reply: z.output<z.ZodObject<typeof judgmentFields>>): Reading['labels'] {
  const names = [...reply.family, ...reply.threat_actor, ...reply.tag_categories, ...(reply.APT ? ['APT'] : [])];
  return mergeLabels([{ types: reply.judgments, names }]);
}

const intelligenceItem = record({
  source: text,
  confidence: count,
  expired: flag,
  intel_types: texts,
  intel_labels: tagNames,
  intel_tags: tagNames,
  find_time: time,
  first_seen: time,
  update_time: time,
  last_seen: time,
});

const certificateFields = {
  ...scalars('subject', 'issuer', 'fingerprint', 'status', 'status_desc'),
  revoked: flag,
  begin: time,
  start: time,
  end: time,
};
const certificate = record({
  ...certificateFields,
  ...scalars('port'),
  digital_certificate: record(certificateFields),
});

export const location = record({ city: text, province: scalar, country: text, country_code: text });
export type Place = z.output<typeof location>;

/** Whether every judgment can be read. Only the `whitelist` flag shows that a summary without a list is intact. */
const isIntact = ({ judgments, whitelist }: Record<string, unknown>) =>
  Array.isArray(judgments)
    ? judgments.every((label) => typeof label === 'string')
    : (judgments === undefined || judgments === null) && typeof whitelist === 'boolean';

export const hostSchema = z.object({
  verdict,
  threat_types: texts,
  intel_labels: tagNames,
  // A list in v2. In v1 it is an object, with a list for each origin.
  intelligences: z.preprocess(
    (given) => (isObject(given) && !('intel_types' in given) ? Object.values(given).flat() : given),
    list(intelligenceItem),
  ),
  summary: z.preprocess(
    (given) => (isObject(given) ? { ...given, isIntact: isIntact(given) } : undefined),
    record({ ...judgmentFields, last_seen: time, isIntact: flag }),
  ),
  samples: list(record({ ...scalars('sha256', 'ratio', 'malware_type', 'malware_family'), scan_time: time })),
  ssl_certs: list(certificate),
  cas: list(certificate),
  pdns_count: scalar,
  update_time: time,
});
export type HostReply = z.output<typeof hostSchema>;

/** The labels and reasons of a v2 reply. */
export function assessIntelligence(reply: HostReply, overall: Verdict): Omit<Reading, 'facts'> {
  const items = reply.intelligences.map((item) => ({
    types: item.intel_types,
    names: item.intel_labels,
    expired: item.expired ?? false,
    confidence: item.confidence,
    updatedAt: item.update_time ?? item.find_time,
  }));
  // Top-level labels never say that they have expired. Where an item has the same label, the item decides.
  const dated = new Set(items.flatMap((item) => [...item.types, ...item.names]).map(labelKey));
  const undated = (labels: string[]) => labels.filter((label) => !dated.has(labelKey(label)));
  const labels = mergeLabels([{ types: undated(reply.threat_types), names: undated(reply.intel_labels) }, ...items]);
  const reasons = items
    .filter((item) => item.types.length)
    .map(({ types, confidence, updatedAt, expired }) => ({ labels: types, confidence, updatedAt, expired }));
  return {
    verdict: overall,
    labels,
    reasons: weighReasons(reasons, overall).slice(0, MOST_REASONS),
    allowListed: labels.some((label) => label.kind === 'benign' && !label.expired),
  };
}

/** The community and v1 endpoints send no verdict, so it is derived from the labels in their summary. */
export function assessSummary({ summary }: HostReply, facts: Facts): Reading | undefined {
  if (!summary) return undefined;
  const allowListed = summary.whitelist ?? false;
  const derived = verdictFromLabels(summary.judgments, allowListed);
  // A label that cannot be read may have been a threat.
  if (!summary.isIntact && !allowListed && !isThreat(derived)) return undefined;

  const labels = summary.judgments.filter((label) => verdictFromLabels([label], false) === derived);
  return {
    verdict: derived,
    labels: judgmentLabels(summary),
    reasons: labels.length && derived !== 'unknown' ? [{ labels, updatedAt: summary.last_seen, expired: false }] : [],
    allowListed,
    facts,
  };
}
