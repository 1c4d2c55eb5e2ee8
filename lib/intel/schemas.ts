// The parts of the model that are stored or sent in messages. Code that runs in a page may import only their types.
import { z } from 'zod';
import type { IndicatorType } from '@/lib/finder';
import { INDICATOR_TYPES } from './indicator-types';
import type { Problem } from './problem';

const text = z.string().optional();
const number = z.number().optional();
const flag = z.boolean().optional();
const texts = z.array(z.string()).optional();

export const LONGEST_VALUE = 100_000;

export const indicatorSchema = z.object({
  type: z.enum(Object.keys(INDICATOR_TYPES) as IndicatorType[]),
  value: z.string().min(1).max(LONGEST_VALUE),
  port: z.int().min(0).max(65_535).optional(),
});

export const verdictSchema = z.enum(['malicious', 'suspicious', 'unknown', 'benign']);
const verdict = verdictSchema.optional();

export const problemSchema = z.custom<Problem>((value) => z.object({ kind: z.string() }).safeParse(value).success);

export const labelSchema = z.object({
  text: z.string(),
  /** `name` is a malware family, an actor or a campaign. `neutral` is context, such as a Tor exit or a data centre. */
  kind: z.enum(['malicious', 'suspicious', 'benign', 'name', 'neutral']),
  expired: z.boolean(),
});

/** One item of intelligence behind a verdict. */
export const reasonSchema = z.object({
  labels: z.array(z.string()),
  confidence: number,
  updatedAt: number,
  expired: z.boolean(),
});

/** An entry in a feed or another list on this machine. */
export const listingSchema = z.object({
  /** The list, in words for the user. */
  origin: z.string(),
  confidence: number,
  /** When the list last changed the entry. */
  date: number,
  /** The entry's own end of validity has passed. This is the verdict that it had. */
  expiredAs: verdict,
  /** The list has missed updates that it should have by now. */
  isStale: flag,
  /** The range that is listed, if the value itself is not. */
  range: text,
  /** The list says what the value is, and gives no verdict. */
  isContext: flag,
  /** When our copy of the list arrived. */
  copiedAt: number,
  /** The entry's own name, or that of its event. */
  title: text,
  actors: texts,
  malware: texts,
  reports: texts,
});

/** What a source reported after a value was cleared. */
export const fallSchema = z.object({ why: z.enum(['newer', 'worse']), source: z.string(), verdict: verdictSchema });

/** A note of the team. Outside Console sites a page gets one that is `isHidden` and has nothing else. */
const noteSchema = z
  .object({
    id: z.string(),
    text: z.string(),
    ticket: z.string(),
    author: z.string(),
    expires: z.number(),
    isExpired: z.boolean(),
    isCleared: z.boolean(),
    fall: fallSchema,
    isHidden: z.boolean(),
  })
  .partial();

export const factsSchema = z
  .object({
    network: z.object({ asn: number, owner: text, city: text, country: text }),
    registration: z.object({ createdAt: number, registrar: text, owner: text }),
    file: z.object({ name: text, type: text, bytes: number, score: number }),
    /** The sandbox environment whose run this is. */
    sandbox: z.object({ id: z.string(), name: z.string() }),
    engines: z.object({ flagged: z.number(), total: z.number() }),
    /** A few words for the source's line, such as “6 of 93 engines”. */
    detail: z.string(),
    /** The numbers that the source's thresholds are applied to. */
    scores: z.record(z.string(), z.number()),
    /** A marking that restricts sharing, such as `TLP:AMBER`. */
    tlp: z.string(),
    finalUrl: z.string(),
    compromise: z.object({ confidence: text, severity: text }),
    seenInHoneypot: z.boolean(),
    /** Anyone can put content on such a host, so its good name does not cover that content. */
    sharedService: z.enum(['mail', 'shortener', 'hosting', 'cdn']),
    vulnerability: z.object({
      name: text,
      score: number,
      grade: text,
      isExploited: flag,
      hasProof: flag,
      hasFix: flag,
    }),
    listing: listingSchema,
    /** A note has a `listing` too, as every answer from this machine has. */
    note: noteSchema,
  })
  .partial();

/** What a source said, and when. */
export const assessmentSchema = z.object({
  verdict: verdictSchema,
  /** The source has nothing on the value. The verdict is then `unknown`. */
  hasNoReport: flag,
  labels: z.array(labelSchema),
  /** The strongest first. */
  reasons: z.array(reasonSchema),
  direction: z.object({ inbound: verdict, outbound: verdict }).optional(),
  allowListed: z.boolean(),
  /** A quota cut the analysis of our upload short. */
  isPartial: flag,
  facts: factsSchema,
  /** Which of its endpoints answered. Only the source knows what the name means. */
  endpoint: text,
  checkedAt: z.number(),
});

export const questionSchema = z.object({
  /** The id of the source that is asked. */
  source: z.string(),
  topic: z.enum(['reputation', 'compromise', 'url-scan', 'ports', 'sandbox-run']),
  subject: indicatorSchema,
  /** How the subject relates to the indicator that the user sees. */
  relation: z.enum(['exact', 'host', 'parent', 'range']),
  /** Tells apart several answers on one topic: the sandbox of a run, or the feed of a listing. */
  variant: text,
});

/** A dated answer, as the cache, a list, a file or the history stores it. A local source has no `address`. */
export const evidenceSchema = questionSchema.extend({ address: text, assessment: assessmentSchema });

/** Damaged evidence costs neither the record that holds it nor the evidence beside it. */
export const evidenceListSchema = z
  .array(evidenceSchema.optional().catch(undefined))
  .transform((all) => all.filter((each) => each !== undefined))
  .catch([]);
