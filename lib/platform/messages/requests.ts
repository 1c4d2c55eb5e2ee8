// Everything that the worker can be asked, by who may ask it.
import { z } from 'zod';
import { FEEDS } from '@/lib/platform/settings/feeds';
import { RUN_SECONDS } from '@/lib/features/files/file';
import { SOURCES } from '@/lib/intel/findings';
import { FLAG_FILTERS, LIST_FILTERS, TEXT_FILTERS } from '@/lib/intel/threat-reports';
import { settingsSchema, siteRule } from '@/lib/platform/settings/schema';

const LONGEST_VALUE = 100_000;
const LARGEST_BATCH = 2000;

const text = z.string().max(LONGEST_VALUE);

export const indicator = z.object({
  type: z.enum(['domain', 'ipv4', 'ipv6', 'url', 'md5', 'sha1', 'sha256', 'cve']),
  value: text.min(1),
  port: z.int().min(0).max(65_535).optional(),
});

/**
 * What the user did. `known` and `watch` never spend: the first shows what is known, and the second keeps an open
 * card up to date.
 */
const action = z.enum(['hover', 'click', 'refresh', 'compromise', 'known', 'watch', 'auto']);
export type Action = z.output<typeof action>;

/** What a mark stands for. With no indicator, the page cut the value short. */
const subject = z.object({
  written: text,
  indicator: indicator.optional(),
  /** The link wrapper that the indicator came out of. */
  via: text.optional(),
  /** The indicator is a link's target, and this is what the link reads. */
  linkText: z.object({ text, names: indicator.optional() }).optional(),
  /** The indicator is a link's text, and this is where the link goes. */
  linkTarget: indicator.optional(),
});
export type Subject = z.output<typeof subject>;

const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
export type Box = z.output<typeof box>;

const cardContent = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('one'), subject, action }),
  z.object({
    kind: z.literal('list'),
    from: z.enum(['selection', 'link', 'page']),
    action,
    indicators: z.array(indicator).max(LARGEST_BATCH),
    total: z.int(),
  }),
]);
export type CardContent = z.output<typeof cardContent>;

/** A frame too small for its card has the top frame draw it. `place` is the frame's index in the top window. */
const relayed = z.discriminatedUnion('step', [
  z.object({ step: z.literal('open'), content: cardContent, box, place: z.int(), byPointer: z.boolean() }),
  z.object({ step: z.enum(['stay', 'leave', 'close', 'escape']) }),
]);
export type Relayed = z.output<typeof relayed>;

const destination = z.discriminatedUnion('page', [
  z.object({ page: z.enum(['options', 'files']) }),
  z.object({ page: z.enum(['lookup', 'reports', 'ignore']), indicator }),
  z.object({ page: z.literal('bulk'), from: z.enum(['page', 'selection']) }),
  z.object({ page: z.literal('pivot'), name: text, indicator }),
]);
export type Destination = z.output<typeof destination>;

const request = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

const note = z.string().max(2000).optional();

/** From a content script, which lives in a stranger's process. */
export const frameRequest = z.discriminatedUnion('type', [
  request('greet', {}),
  request('wake', { needsCards: z.boolean() }),
  request('look-up', { indicator, action }),
  request('peek', { indicators: z.array(indicator).max(LARGEST_BATCH) }),
  request('report', {}),
  request('relay', { relayed }),
  request('open', { destination }),
  request('add-to-list', { indicator, note }),
]);

/** The popup belongs to no tab, so it says whether the window that it serves is private. */
const privacy = { private: z.boolean().optional() };

const sandbox = z
  .string()
  .regex(/^\w{1,64}$/)
  .optional();

const each = <Name extends string, Schema extends z.ZodType>(names: readonly Name[], schema: Schema) =>
  z.object(Object.fromEntries(names.map((name) => [name, schema])) as Record<Name, Schema>).partial().shape;
const phrase = z.string().max(1000, 'a search can hold up to 1,000 characters');
const search = z.object({
  ...each(LIST_FILTERS, z.array(phrase)),
  ...each(FLAG_FILTERS, z.literal(true)),
  ...each(TEXT_FILTERS, phrase),
});

/** From the popup, the options page or the workbench. */
export const screenRequest = z.discriminatedUnion('type', [
  request('look-up', { indicator, action, ...privacy }),
  request('open', { destination, ...privacy }),
  request('scan', { url: text, again: z.boolean() }),
  request('status', {}),
  request('connect', { address: text, key: text }),
  request('forget-key', {}),
  request('test-connection', {}),
  request('check-key', {}),
  /** With `seen`, which is what the screen showed before the change, only the entries that differ from it are written. */
  request('change-settings', { changes: settingsSchema.partial(), seen: settingsSchema.partial().optional() }),
  request('set-site', { rule: siteRule }),
  request('cache-size', {}),
  request('clear-cache', {}),
  request('history', { text, most: z.int().min(1) }),
  request('clear-history', {}),
  request('files', {}),
  request('add-file', { name: text, size: z.int().min(0), ...privacy }),
  request('upload-file', {
    id: text,
    sandbox,
    runSeconds: z.int().min(RUN_SECONDS.least).max(RUN_SECONDS.most),
    ...privacy,
  }),
  request('command-file', { id: text, command: z.enum(['cancel', 'check-again', 'remove']) }),
  request('upload-ended', { id: text }),
  request('dossier', { indicator, sandbox, spends: z.boolean().optional() }),
  request('raw-reply', { source: z.enum(SOURCES), subject: indicator, sandbox }),
  /** `notHosts` are words that only look like internal hosts, and that the user chose to search for anyway. */
  request('search-reports', {
    search,
    again: z.boolean().optional(),
    notHosts: z.array(phrase).optional(),
    ...privacy,
  }),
  request('threat-report', { id: text, again: z.boolean().optional() }),
  request('page-finds', { tabId: z.int(), ...privacy }),
  request('frame-sites', { tabId: z.int() }),
  request('reveal', { tabId: z.int(), frameId: z.int(), indicator }),
  request('add-to-list', { indicator, note, ...privacy }),
  request('take-page', { tabId: z.int(), ...privacy }),
  request('survey-list', { id: text }),
  /** `most` is the number of calls that the user was shown. */
  request('check-list', {
    id: text,
    choice: z.object({
      mode: z.enum(['lookup', 'compromise']),
      scans: z.boolean(),
      evenIfListed: z.boolean().optional(),
      onlyFailed: z.boolean().optional(),
    }),
    most: z.int(),
    ...privacy,
  }),
  request('command-list', { id: text, command: z.enum(['pause', 'resume', 'cancel']) }),
  request('feeds', {}),
  request('command-feed', { feed: z.enum(FEEDS), command: z.enum(['sync', 'remove']) }),
  request('set-feed-token', { token: text }),
  request('actors', { text }),
  request('export-settings', {}),
  request('sent-log', {}),
  request('erase', {}),
  request('take-over', { ticket: text }),
]);

export type FrameRequest = z.output<typeof frameRequest>;
export type ScreenRequest = z.output<typeof screenRequest>;
