import { z } from 'zod';
import { indicatorSchema as indicator } from '@/lib/intel/schemas';
import { canonical } from '@/lib/lookup/resolve';
import { stepThroughMarks } from '@/lib/platform/messages/frames';
import { announce } from '@/lib/platform/messages/notices';
import { indicators, relayed } from '@/lib/platform/messages/shapes';
import { updateBadge } from '../badge';
import { greet, peek, relay } from '../frame-requests';
import { inject } from '../inject';
import { checkFind, frameSites, reveal, tabFinds } from '../tab-finds';
import { frame, screen } from './define';

export const PAGE_MESSAGES = {
  greet: frame({ script: z.enum(['now', 'unless-off', 'if-console']).optional() }, async ({ script }, sender) => {
    const { tabId, frameId, level } = sender;
    const isWanted = script && { now: true, 'unless-off': level !== 'off', 'if-console': level === 'console' }[script];
    const [setup] = await Promise.all([greet(sender), isWanted && inject('/marks.js', { tabId, frameIds: [frameId] })]);
    // The frame may have got its first value, and an open side panel has not asked it to report changes yet.
    if (isWanted) announce('finds');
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
};
