import { z } from 'zod';
import { commandFeed, removeImportedFile } from '@/lib/features/feeds/commands';
import { feedStatuses, searchActors } from '@/lib/features/feeds/status';
import { setFeedToken } from '@/lib/features/settings/changes';
import { changeList, commandSubscription, listStatuses, subscribe } from '@/lib/features/subscriptions/commands';
import { text } from '@/lib/platform/messages/shapes';
import { FEEDS } from '@/lib/platform/settings/feeds';
import {
  MEANINGS,
  MOST_SUBSCRIPTIONS,
  subscriptionSchema,
  typedSubscriptionSchema,
} from '@/lib/platform/settings/subscriptions';
import { screen } from './define';

const listId = subscriptionSchema.shape.id;

export const FEED_MESSAGES = {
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
};
