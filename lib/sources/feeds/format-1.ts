// Reads the feed matches that format version 1 stored with a list's rows.
import { z } from 'zod';
import type { Evidence } from '@/lib/intel/findings';
import { listingSchema, questionSchema, verdictSchema } from '@/lib/intel/schemas';
import { FEEDS } from '@/lib/platform/settings/feeds';
import { assessmentOfEntry } from './assessment';
import { FEEDS_SOURCE, originOf } from './names';

const oldMatch = z.object({
  ...listingSchema.partial().shape,
  ...questionSchema.pick({ subject: true, relation: true }).shape,
  feed: z.enum(FEEDS),
  verdict: verdictSchema,
  inbound: verdictSchema.optional(),
  outbound: verdictSchema.optional(),
  labels: z.array(z.string()),
  isExpired: z.boolean().optional(),
});

export function listingFromFormat1(stored: unknown): Evidence[] {
  const { data } = oldMatch.safeParse(stored);
  if (!data) return [];
  const { subject, relation, feed, origin, actors, malware, reports, isExpired } = data;
  const assessment = assessmentOfEntry(data, { origin: originOf(feed, origin), actors, malware, reports }, isExpired);
  return [{ source: FEEDS_SOURCE, topic: 'reputation', subject, relation, variant: feed, assessment }];
}
