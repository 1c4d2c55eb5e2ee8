// Everything that the worker can be asked: each message's schema, who may send it, and its handler.
//
// The types of `send` are taken from this table, so a wrong request or a wrong use of a reply does not compile. A
// screen is the popup, the options page or the workbench. Not even a screen can read a key back. A frame is a content
// script, which lives in a stranger's process.
import { z } from 'zod';
import { fullReportOf, rawReply } from '@/lib/features/cards/full-report';
import { lookUp, scan } from '@/lib/features/cards/look-up';
import { openHunt, openPage, takeOver } from '@/lib/features/cards/open-page';
import { commandFeed, removeImportedFile } from '@/lib/features/feeds/commands';
import { feedStatuses, searchActors } from '@/lib/features/feeds/status';
import { FILE_COMMANDS, onUploadEnded, refuseInPrivate, uploadFile } from '@/lib/features/files/commands';
import { RUN_SECONDS } from '@/lib/features/files/file';
import { announceFile } from '@/lib/features/files/intake';
import { listFiles } from '@/lib/features/files/verdicts';
import { checkList, commandList } from '@/lib/features/lists/commands';
import { gather, pageInTab, takePage } from '@/lib/features/lists/from-page';
import { choiceSchema } from '@/lib/features/lists/list';
import { rowsOfBlock } from '@/lib/features/lists/resolve-rows';
import {
  changeSettings,
  connect,
  exportSettings,
  forgetKey,
  setFeedToken,
  setSite,
} from '@/lib/features/settings/changes';
import { readStatus } from '@/lib/features/settings/status';
import { changeList, commandSubscription, listStatuses, subscribe } from '@/lib/features/subscriptions/commands';
import {
  addNote,
  changeNotes,
  editNote,
  importNotes,
  notesChangeSchema,
  ownNotes,
  searchNotes,
} from '@/lib/features/team/notes';
import { phrase, searchSchema } from '@/lib/features/threat-reports/search-schema';
import { searchReports, threatReport } from '@/lib/features/threat-reports/threat-reports';
import { listWatches, stopWatching, watch } from '@/lib/features/watches/watch';
import { indicatorSchema as indicator, questionSchema } from '@/lib/intel/schemas';
import { fitCache } from '@/lib/lookup/cache';
import { clearHistory, recentLookups, searchHistory } from '@/lib/lookup/history';
import { canonical } from '@/lib/lookup/resolve';
import { readSent } from '@/lib/platform/gateway/log';
import { stepThroughMarks } from '@/lib/platform/messages/frames';
import { announce } from '@/lib/platform/messages/notices';
import { action, destination, indicators, relayed, text } from '@/lib/platform/messages/shapes';
import { FEEDS } from '@/lib/platform/settings/feeds';
import { settingsSchema, siteRule } from '@/lib/platform/settings/schema';
import { currentSetup } from '@/lib/platform/settings/setup';
import {
  MEANINGS,
  MOST_SUBSCRIPTIONS,
  subscriptionSchema,
  typedSubscriptionSchema,
} from '@/lib/platform/settings/subscriptions';
import { connectSource, disconnectSource } from '@/lib/features/sources/commands';
import { LONGEST_TEXT, noteSchema } from '@/lib/sources/team/note';
import { checkKey, testConnection } from '@/lib/sources/main-service';
import { updateBadge } from './badge';
import { clearCacheEverywhere, eraseEverything } from './erase';
import { greet, lookUpFor, openFor, peek, relay, type Frame } from './frame-requests';
import { inject } from './inject';
import { checkFind, frameSites, reveal, tabFinds } from './tab-finds';

type Handler<Request, Sender, Reply> = { handle(request: Request, sender: Sender): Reply | Promise<Reply> }['handle'];
type Screen = { isPrivate: boolean };
type RequestOf<Shape extends z.ZodRawShape> = keyof Shape extends never ? unknown : z.output<z.ZodObject<Shape>>;

export type Message<Request = unknown, Reply = unknown> = {
  schema: z.ZodType;
  fromScreen?: Handler<Request, Screen, Reply>;
  fromFrame?: Handler<Request, Frame, Reply>;
};

const message = <Shape extends z.ZodRawShape, Reply>(
  shape: Shape,
  handlers: Omit<Message<RequestOf<Shape>, Reply>, 'schema'>,
): Message<RequestOf<Shape>, Reply> => ({
  schema: z.object(shape),
  ...handlers,
});
const screen = <Shape extends z.ZodRawShape, Reply>(
  shape: Shape,
  fromScreen: Handler<RequestOf<Shape>, Screen, Reply>,
) => message(shape, { fromScreen });
const frame = <Shape extends z.ZodRawShape, Reply>(shape: Shape, fromFrame: Handler<RequestOf<Shape>, Frame, Reply>) =>
  message(shape, { fromFrame });

const anyone = <Shape extends z.ZodRawShape, Reply>(shape: Shape, handle: Handler<RequestOf<Shape>, Screen, Reply>) =>
  message(shape, { fromScreen: handle, fromFrame: handle });

const id = text;
const listId = subscriptionSchema.shape.id;
const flag = z.boolean().optional();
const wishes = { sources: z.array(id).max(50).optional(), inParts: flag, ticket: id.optional() };
const sandbox = z
  .string()
  .regex(/^\w{1,64}$/)
  .optional();

export const MESSAGES = {
  // Pages
  greet: frame({ script: z.enum(['now', 'unless-off', 'if-console']).optional() }, async ({ script }, sender) => {
    const { tabId, frameId, level } = sender;
    const isWanted = script && { now: true, 'unless-off': level !== 'off', 'if-console': level === 'console' }[script];
    const [setup] = await Promise.all([greet(sender), isWanted && inject('/marks.js', { tabId, frameIds: [frameId] })]);
    return setup;
  }),
  wake: frame({ needsCards: z.boolean() }, async ({ needsCards }, { tabId, frameId }) => {
    if (needsCards) await inject('/cards.js', { tabId, frameIds: [frameId] });
  }),
  peek: frame({ indicators }, (request, sender) => peek(sender, request.indicators)),
  report: frame({}, (_, { tabId }) => updateBadge(tabId)),
  relay: frame({ relayed }, (request, sender) => relay(sender, request.relayed)),
  step: frame(
    { by: z.literal([1, -1]), onlyThreats: z.boolean(), isForGuest: z.boolean() },
    ({ by, onlyThreats, isForGuest }, sender) =>
      stepThroughMarks(sender.tabId, { by, onlyThreats }, isForGuest ? undefined : sender.frameId),
  ),
  'finds-changed': frame({}, () => announce('finds')),
  'page-finds': screen(
    { tabId: z.int(), most: z.int().min(1).max(5000), collect: z.enum(['continue', 'restart']).optional() },
    (request, { isPrivate }) => tabFinds(request, isPrivate),
  ),
  'check-find': screen({ indicator }, (request, { isPrivate }) => checkFind(canonical(request.indicator), isPrivate)),
  'frame-sites': screen({ tabId: z.int() }, ({ tabId }) => frameSites(tabId)),
  reveal: screen({ tabId: z.int(), frameId: z.int(), indicator, takesFocus: z.boolean() }, reveal),

  // Cards and reports
  'look-up': message(
    { indicator, action, ...wishes },
    {
      fromScreen: (request, { isPrivate }) => lookUp(canonical(request.indicator), request.action, isPrivate, request),
      fromFrame: (request, sender) => lookUpFor(sender, canonical(request.indicator), request.action, request),
    },
  ),
  open: message(
    { destination },
    {
      fromScreen: (request, { isPrivate }) => openPage(request.destination, isPrivate),
      fromFrame: (request, sender) => openFor(sender, request.destination),
    },
  ),
  'open-hunt': screen({ name: text, query: text }, ({ name, query }, { isPrivate }) =>
    openHunt(name, query, isPrivate),
  ),
  'take-over': screen({ ticket: text }, ({ ticket }) => takeOver(ticket)),
  scan: screen({ url: text, again: z.boolean(), ...wishes }, (request, { isPrivate }) =>
    scan(canonical({ type: 'url', value: request.url }), request.again, isPrivate, request),
  ),
  'full-report': screen({ indicator, run: sandbox, spends: flag }, (request) =>
    fullReportOf(canonical(request.indicator), request),
  ),
  'raw-reply': screen({ question: questionSchema }, ({ question }) => rawReply(question)),
  'search-reports': screen(
    { search: searchSchema, again: flag, notHosts: z.array(phrase).optional() },
    (request, sender) => searchReports(request.search, { ...request, ...sender }),
  ),
  'threat-report': screen({ id, again: flag }, (request, sender) =>
    threatReport(request.id, { ...request, ...sender }),
  ),
  history: screen({ text, most: z.int().min(1) }, (request) => searchHistory(request.text, request.most)),
  recent: screen({ most: z.int().min(1) }, ({ most }) => recentLookups(most)),
  'clear-history': screen({}, clearHistory),

  // Files
  files: screen({}, listFiles),
  'add-file': screen({ name: text, size: z.int().min(0) }, ({ name, size }, { isPrivate }) => {
    refuseInPrivate(isPrivate);
    return announceFile(name, size);
  }),
  'upload-file': screen(
    { id, sandbox, runSeconds: z.int().min(RUN_SECONDS.least).max(RUN_SECONDS.most) },
    (request, { isPrivate }) => {
      refuseInPrivate(isPrivate);
      return uploadFile(request.id, request);
    },
  ),
  'command-file': screen({ id, command: z.enum(['cancel', 'check-again', 'remove']) }, (request) =>
    FILE_COMMANDS[request.command](request.id),
  ),
  'upload-ended': screen({ id }, (request) => onUploadEnded(request.id)),

  // Lists
  'add-to-list': message(
    { indicator, note: z.string().max(2000).optional(), tabId: z.int().optional() },
    {
      fromScreen: async ({ tabId, ...added }, { isPrivate }) =>
        gather(added, { ...(tabId !== undefined && (await pageInTab(tabId))), isPrivate }),
      fromFrame: (request, sender) => gather(request, sender),
    },
  ),
  'take-page': screen({ tabId: z.int() }, ({ tabId }, { isPrivate }) => takePage(tabId, isPrivate)),
  'list-rows': screen({ id, block: z.int().min(0), digest: text.optional() }, (request) =>
    rowsOfBlock(request.id, request.block, request.digest),
  ),
  'check-list': screen({ id, choice: choiceSchema, most: z.int() }, (request, { isPrivate }) =>
    checkList(request, isPrivate),
  ),
  'command-list': screen({ id, command: z.enum(['pause', 'resume', 'cancel']), source: id.optional() }, (request) =>
    commandList(request.id, request.command, request.source),
  ),

  // Feeds
  feeds: screen({}, feedStatuses),
  'command-feed': screen({ feed: z.enum(FEEDS), command: z.enum(['sync', 'remove']) }, ({ feed, command }) =>
    commandFeed(feed, command),
  ),
  'set-feed-token': screen({ token: text }, ({ token }) => setFeedToken(token)),
  actors: screen({ text }, (request) => searchActors(request.text)),
  'remove-imported': screen({ name: text }, ({ name }) => removeImportedFile(name)),
  subscriptions: screen({}, listStatuses),
  subscribe: screen({ lists: z.array(typedSubscriptionSchema).max(MOST_SUBSCRIPTIONS) }, ({ lists }, { isPrivate }) =>
    subscribe(lists, isPrivate),
  ),
  'change-subscription': screen(
    { id: listId, changes: z.object({ name: z.string().max(120), meaning: z.enum(MEANINGS) }).partial() },
    (request) => changeList(request.id, request.changes),
  ),
  'command-subscription': screen({ id: listId, command: z.enum(['sync', 'remove']) }, (request) =>
    commandSubscription(request.id, request.command),
  ),

  // The team's notes, and watches
  'add-note': anyone(
    { indicator, text: z.string().max(LONGEST_TEXT), isMalicious: z.boolean() },
    (request, { isPrivate }) => addNote({ ...request, indicator: canonical(request.indicator) }, isPrivate),
  ),
  notes: screen({ text, most: z.int().min(1) }, (request) => searchNotes(request.text, request.most)),
  'own-notes': screen({}, ownNotes),
  'change-notes': screen(notesChangeSchema.shape, changeNotes),
  'edit-note': screen(
    { id, changes: noteSchema.partial(), emptied: z.array(z.enum(['verdict', 'expires'])) },
    (request) => editNote(request.id, request.changes, request.emptied),
  ),
  'import-notes': screen({ name: text, content: z.string() }, ({ name, content }) => importNotes(name, content)),
  watch: anyone({ indicator }, (request, { isPrivate }) => watch([canonical(request.indicator)], isPrivate)),
  'watch-rows': screen({ indicators }, (request, { isPrivate }) => watch(request.indicators.map(canonical), isPrivate)),
  'stop-watching': screen({ indicator: indicator.optional() }, (request) => stopWatching(request.indicator)),
  watches: screen({}, listWatches),

  // Settings and stored data
  status: screen({}, readStatus),
  connect: screen({ address: text, key: text }, ({ address, key }) => connect(address, key)),
  'forget-key': screen({}, forgetKey),
  'check-key': screen({}, checkKey),
  'test-connection': screen({}, testConnection),
  /** With `seen`, which is what the screen showed before the change, only the entries that differ from it are written. */
  'change-settings': screen(
    { changes: settingsSchema.partial(), seen: settingsSchema.partial().optional() },
    ({ changes, seen }) => changeSettings(changes, seen),
  ),
  'connect-source': screen({ id, address: text, key: text, isOwn: flag }, (request, { isPrivate }) =>
    connectSource(request, isPrivate),
  ),
  'disconnect-source': screen({ id }, (request) => disconnectSource(request.id)),
  'set-site': screen({ rule: siteRule }, ({ rule }) => setSite(rule)),
  'export-settings': screen({}, exportSettings),
  'cache-size': screen({}, async () => fitCache((await currentSetup()).settings)),
  'clear-cache': screen({}, clearCacheEverywhere),
  'sent-log': screen({}, readSent),
  erase: screen({}, eraseEverything),
};

type Contract = {
  [Type in keyof typeof MESSAGES]: (typeof MESSAGES)[Type] extends Message<infer Request, infer Reply>
    ? { request: Request; reply: Reply }
    : never;
};

declare module '@/lib/platform/messages/send' {
  interface Messages extends Contract {}
}
