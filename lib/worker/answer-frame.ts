// What a content script may ask. Its site, level and privacy come from the browser, never from its message.
import type { Browser } from 'wxt/browser';
import { fingerprint, keyOf } from '@/lib/intel/indicator';
import type { Answer } from '@/lib/intel/findings';
import type { Replies } from '@/lib/platform/messages/replies';
import type { FrameRequest, Relayed } from '@/lib/platform/messages/requests';
import { frameLevel, siteOf } from '@/lib/platform/settings/levels';
import type { Level, Settings } from '@/lib/platform/settings/schema';
import { lookUpUnlessPaused } from '@/lib/features/cards/auto-pause';
import { noteFrame } from '@/lib/platform/messages/frames';
import { closeLoweredGuests, noteGuest } from './guest-cards';
import { admit } from './hover-limit';
import { inject } from './inject';
import { knownHeadlines } from '@/lib/lookup/known';
import { gather, takePage, takeSelection } from '@/lib/features/lists/from-page';
import { canonical, heldAnswer, lookUp } from '@/lib/lookup/resolve';
import { tell } from '@/lib/platform/messages/notices';
import { openPage } from '@/lib/features/cards/open-page';
import { inBackground } from '@/lib/platform/gateway/queue';
import { currentSetup } from '@/lib/platform/settings/setup';
import { updateBadge } from './tab-finds';

type Frame = { tabId: number; frameId: number; site?: string; sandboxed: boolean; level: Level; isPrivate: boolean };

function frameOf({ tab, frameId = 0, origin, url }: Browser.runtime.MessageSender, settings: Settings): Frame {
  if (tab?.id === undefined) throw new Error('Only a frame in a tab may ask this.');
  // `about:blank` and `srcdoc` frames have their maker's origin; a sandboxed document has only its address.
  const site = siteOf(origin) ?? siteOf(url);
  const tabSite = frameId === 0 ? site : siteOf(tab.url);
  const sandboxed = origin === 'null';
  const level = frameLevel(settings, { tabSite, site, sandboxed });
  return { tabId: tab.id, frameId, site, sandboxed, level, isPrivate: tab.incognito };
}

async function lookUpFor(frame: Frame, request: Extract<FrameRequest, { type: 'look-up' }>): Promise<Answer> {
  const { level, tabId, isPrivate } = frame;
  const { action } = request;
  const indicator = canonical(request.indicator);
  if (action === 'auto') {
    return inBackground(async () => {
      const mayCheck = level === 'console' && (await currentSetup()).settings.autoCheck;
      return mayCheck ? lookUpUnlessPaused(indicator, isPrivate) : heldAnswer(indicator, 'on-request');
    });
  }
  if (level === 'off' && action === 'hover') return heldAnswer(indicator, 'on-request');
  const isClick = action === 'click' || action === 'refresh' || action === 'compromise';
  const isAdmitted = level === 'console' || (await admit(tabId, keyOf(indicator), isClick));
  return isAdmitted ? lookUp(indicator, { action, isPrivate }) : heldAnswer(indicator, 'hover-limit');
}

/** The top frame will ask by its own level, so a hover is counted here against the frame that it came from. */
async function relayFor(frame: Frame, relayed: Relayed): Promise<boolean> {
  const { tabId, level } = frame;
  if (relayed.step === 'open' && relayed.content.kind === 'one' && relayed.content.action === 'hover') {
    const { indicator } = relayed.content.subject;
    if (indicator && level !== 'console' && !(await admit(tabId, keyOf(indicator), false)))
      relayed.content.action = 'known';
  }
  const guest = relayed.step === 'open' ? await noteGuest(tabId, frame) : undefined;
  return (await tell(tabId, { type: 'relayed', relayed, guest }, 0)) === true;
}

export async function answerFrame(
  request: FrameRequest,
  sender: Browser.runtime.MessageSender,
): Promise<Replies[FrameRequest['type']]> {
  const setup = await currentSetup();
  const frame = frameOf(sender, setup.settings);
  const { tabId, frameId, site, level, isPrivate } = frame;
  switch (request.type) {
    case 'greet': {
      void noteFrame(tabId, { frameId, site });
      // Every frame greets again after a change of the settings.
      if (frameId === 0) void closeLoweredGuests(tabId, site, setup.settings);
      const { hoverKey, hoverDelayMs, unmarked, ignored, autoCheck } = setup.settings;
      const ignoredFingerprints = level === 'off' ? [] : ignored.map(fingerprint);
      return {
        level,
        hoverKey,
        hoverDelayMs,
        unmarked,
        ignoredFingerprints,
        autoCheck: autoCheck && level === 'console',
      };
    }
    case 'wake':
      if (request.needsCards) await inject('/cards.js', { tabId, frameIds: [frameId] });
      return undefined;
    case 'look-up':
      return lookUpFor(frame, request);
    case 'peek':
      if (level !== 'console') throw new Error('Only a Console site may see known verdicts.');
      return (await knownHeadlines(request.indicators, setup, isPrivate)).map(({ tone }) => tone ?? null);
    case 'report':
      return updateBadge(tabId);
    case 'relay':
      if (request.relayed.step === 'escape')
        return (await tell(tabId, { type: 'relayed', relayed: request.relayed })) === true;
      return frameId !== 0 && relayFor(frame, request.relayed);
    case 'open':
      if (request.destination.page !== 'bulk') return openPage(request.destination, isPrivate);
      return request.destination.from === 'page' ? takePage(tabId, isPrivate) : takeSelection(frame, isPrivate);
    case 'add-to-list':
      return gather(request, site, isPrivate);
  }
}
