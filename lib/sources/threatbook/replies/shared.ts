// Wire shapes that several endpoints share.
import { z } from 'zod';
import { mergeLabels, weighReasons } from '../labels';
import type { Indicator } from '@/lib/finder';
import { labelKey, type Assessment, type Facts, type Verdict } from '@/lib/intel/findings';
import { count, flag, list, record, text, texts, time } from './fields';

/** What a reply says, before the time of the check is put on it. `hashes` are all those of a file. */
export type Reading = Omit<Assessment, 'checkedAt'> & { hashes?: Indicator[] };

const MOST_REASONS = 3;

const tagGroup = record({ labels: texts, lables: texts, intel_labels: texts, tags: texts }).transform(
  (group) => group && [...group.labels, ...group.lables, ...group.intel_labels, ...group.tags],
);

/** Families, actors and campaigns, under any of the names that the service gives their list. */
export const tagNames = list(z.union([z.string().min(1), tagGroup])).transform((groups) => groups.flat());

export const intelligenceFields = {
  threat_types: texts,
  intel_labels: tagNames,
  intelligences: list(
    record({
      confidence: count,
      expired: flag,
      intel_types: texts,
      intel_labels: tagNames,
      find_time: time,
      update_time: time,
    }),
  ),
};

export function readIntelligence(
  wire: z.output<z.ZodObject<typeof intelligenceFields>>,
  verdict: Verdict,
): Pick<Reading, 'labels' | 'reasons' | 'allowListed'> {
  const items = wire.intelligences.map((item) => ({
    types: item.intel_types,
    names: item.intel_labels,
    expired: item.expired ?? false,
    confidence: item.confidence,
    updatedAt: item.update_time ?? item.find_time,
  }));
  // The summary has no expiry of its own, so it adds only the labels that no dated item speaks for.
  const dated = new Set(items.flatMap((item) => [...item.types, ...item.names]).map(labelKey));
  const undated = (labels: string[]) => labels.filter((label) => !dated.has(labelKey(label)));
  const labels = mergeLabels([{ types: undated(wire.threat_types), names: undated(wire.intel_labels) }, ...items]);
  const reasons = items
    .filter((item) => item.types.length)
    .map(({ types, confidence, updatedAt, expired }) => ({ labels: types, confidence, updatedAt, expired }));
  return {
    labels,
    reasons: weighReasons(reasons, verdict).slice(0, MOST_REASONS),
    allowListed: labels.some((label) => label.kind === 'benign' && !label.expired),
  };
}

export const networkFields = {
  basic: record({ carrier: text, location: record({ city: text, country: text, country_code: text }) }),
  asn: record({ number: count, info: text }),
};

export function readNetwork({ basic, asn }: z.output<z.ZodObject<typeof networkFields>>): Facts['network'] {
  return {
    asn: asn?.number || undefined,
    owner: basic?.carrier ?? asn?.info,
    city: basic?.location?.city,
    country: basic?.location?.country_code ?? basic?.location?.country,
  };
}

/** The label-only summary of the older endpoints. */
export const judgmentFields = {
  judgments: texts,
  whitelist: flag,
  APT: flag,
  family: texts,
  threat_actor: texts,
  tag_categories: tagNames,
};

export function readJudgments(wire: z.output<z.ZodObject<typeof judgmentFields>>): Reading['labels'] {
  const names = [...wire.family, ...wire.threat_actor, ...wire.tag_categories, ...(wire.APT ? ['APT'] : [])];
  return mergeLabels([{ types: wire.judgments, names }]);
}

export const registration = record({ cdate: time, registrar_name: text, registrant_company: text }).transform(
  (whois): Facts['registration'] => ({
    createdAt: whois?.cdate,
    registrar: whois?.registrar_name,
    owner: whois?.registrant_company,
  }),
);
