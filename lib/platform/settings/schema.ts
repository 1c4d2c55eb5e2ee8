import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { KINDS } from '@/lib/intel/indicator-types';
import { FEEDS } from './feeds';
import { HUNT_LANGUAGES, PIVOT_KINDS } from './pivot-templates';
import { sourceOptionsSchema } from './sources';
import { isRecord } from '@/lib/platform/storage/store';

const level = z.enum(['off', 'mark', 'console']);
export type Level = z.output<typeof level>;

export const siteRule = z.object({ origin: z.string().min(1).max(300), subdomains: z.boolean(), level });
export type SiteRule = z.output<typeof siteRule>;

const hours = z
  .number()
  .min(0)
  .max(24 * 90);

const feed = z.object({ isOn: z.boolean(), pastDays: z.int().min(1).max(90), keepDays: z.int().min(1).max(3650) });

export const settingsSchema = z.object({
  ownDomains: z.array(z.string()),
  ownNetworks: z.array(z.string()),
  /** Never `console`: a page at that level can learn what is cached, so it is granted site by site. */
  defaultLevel: level.exclude(['console']),
  sites: z.array(siteRule),
  hoverLooksUp: z.boolean(),
  hoverKey: z.enum(['none', 'alt', 'ctrl', 'shift']),
  hoverDelayMs: z.int().min(200).max(3000),
  autoCompromise: z.boolean(),
  cacheHours: z.object({ malicious: hours, suspicious: hours, benign: hours, unknown: hours }),
  cacheMegabytes: z.number().min(1).max(2000),
  unmarked: z.array(z.enum([...KINDS, 'link'])),
  marksInternal: z.boolean(),
  ignored: z.array(z.string()),
  autoCheck: z.boolean(),
  autoBudget: z.int().min(1).max(100_000),
  keepsHistory: z.boolean(),
  /** The most lookups that watches may make in a day. */
  watchBudget: z.int().min(0).max(10_000),
  /** The name that a new note starts with. */
  noteAuthor: z.string().max(120),
  /** Where the catalogue's lists are fetched from instead of their publishers. */
  catalogueMirror: z.string().max(500),
  /** The hunt queries' field names that the user has changed, by language. */
  huntFields: z.record(z.string(), z.record(z.string(), z.string())),
  feeds: z.record(z.enum(FEEDS), feed),
  /** By the id of a further source. */
  sources: z.record(z.string(), sourceOptionsSchema.partial()),
  hiddenPivots: z.array(z.string()),
  ownPivots: z.array(
    z.object({
      name: z.string().min(1).max(40),
      template: z.string(),
      kinds: z.array(z.enum(PIVOT_KINDS)),
      language: z.enum(HUNT_LANGUAGES).optional(),
    }),
  ),
});

export type Settings = z.output<typeof settingsSchema>;
export type MarkKind = Settings['unmarked'][number];

const DEFAULTS: Settings = {
  ownDomains: [],
  ownNetworks: [],
  defaultLevel: 'mark',
  sites: [],
  hoverLooksUp: true,
  hoverKey: 'none',
  hoverDelayMs: 350,
  autoCompromise: false,
  // What is unknown or suspicious is the likeliest to change soon.
  cacheHours: { malicious: 24, suspicious: 6, benign: 24, unknown: 2 },
  cacheMegabytes: 50,
  unmarked: [],
  marksInternal: false,
  ignored: [],
  autoCheck: false,
  autoBudget: 100,
  keepsHistory: true,
  watchBudget: 50,
  noteAuthor: '',
  catalogueMirror: '',
  huntFields: {},
  // An address changes hands within weeks, and a file stays what it is.
  feeds: {
    ioc: { isOn: false, pastDays: 1, keepDays: 90 },
    'ip-reputation': { isOn: false, pastDays: 1, keepDays: 14 },
    hash: { isOn: false, pastDays: 7, keepDays: 365 },
    url: { isOn: false, pastDays: 7, keepDays: 90 },
    actor: { isOn: false, pastDays: 1, keepDays: 365 },
    reports: { isOn: false, pastDays: 7, keepDays: 365 },
    import: { isOn: false, pastDays: 1, keepDays: 90 },
  },
  sources: {},
  hiddenPivots: [],
  ownPivots: [],
};

/** The readable part of a stored value. A list keeps its good entries, and a record its good members. */
function readable(schema: z.core.$ZodType, stored: unknown, fallback?: unknown): unknown {
  const { success, data } = z.safeParse(schema, stored);
  if (success) return data;
  if (schema instanceof z.ZodArray && Array.isArray(stored))
    return stored.flatMap((entry) => z.safeParse(schema.element, entry).data ?? []);
  if (!isRecord(stored) || !(schema instanceof z.ZodObject || schema instanceof z.ZodRecord)) return fallback;
  const defaults = isRecord(fallback) ? fallback : {};
  const isOpen = schema instanceof z.ZodRecord && !Object.keys(defaults).length;
  const members = Object.keys(isOpen ? stored : defaults).map((name) => {
    const member = schema instanceof z.ZodObject ? schema.shape[name] : schema.valueType;
    return [name, readable(member, stored[name], defaults[name])];
  });
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

/** A rule that has lost its `subdomains` still holds for its own site. The guard could not use a damaged network. */
const storedSchema = settingsSchema.extend({
  sites: z.array(siteRule.extend({ subdomains: z.boolean().catch(false) })),
  ownNetworks: z.array(z.string().refine((network) => ipaddr.isValidCIDR(network))),
});

/** Whatever is missing or damaged is taken from `fallback`, and costs no other field, entry or member. */
export const readSettings = (stored: Record<string, unknown> = {}, fallback = DEFAULTS): Settings =>
  settingsSchema.parse(readable(storedSchema, stored, fallback));

/** A settings file may lack any setting, also one inside a record, such as a feed that a later release has added. */
export const fileSettingsSchema = settingsSchema
  .extend({
    cacheHours: settingsSchema.shape.cacheHours.partial().strict(),
    feeds: z.partialRecord(z.enum(FEEDS), feed.partial().strict()),
  })
  .partial()
  .strict();
export type FileSettings = z.output<typeof fileSettingsSchema>;
