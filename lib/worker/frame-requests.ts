// What a content script may get. Its site, level and privacy come from the browser, never from its message.
import type { Browser } from 'wxt/browser';
import { lookUpUnlessPaused } from '@/lib/features/cards/auto-pause';
import { answerWithout, lookUp, type Wishes } from '@/lib/features/cards/look-up';
import { openPage } from '@/lib/features/cards/open-page';
import { takePage, takeSelection } from '@/lib/features/lists/from-page';
import { forStranger, withoutNotes } from '@/lib/features/team/page-view';
import type { Indicator } from '@/lib/finder';
import { NOTHING_OWN } from '@/lib/intel/addresses';
import { assessmentOf, listingOf, NOT_ASKED, type Answer, type Finding, type Headline } from '@/lib/intel/findings';
import { headline } from '@/lib/intel/headline';
import { fingerprint, keyOf } from '@/lib/intel/indicator';
import { linkWithoutTokens } from '@/lib/intel/url-secrets';
import { resolve } from '@/lib/lookup/resolve';
import { inBackground } from '@/lib/platform/gateway/queue';
import type { FrameSetup } from '@/lib/platform/messages/commands';
import { noteFrame } from '@/lib/platform/messages/frames';
import { followVerdicts, tell } from '@/lib/platform/messages/notices';
import type { Action, Destination, Relayed } from '@/lib/platform/messages/shapes';
import { frameLevel, siteOf } from '@/lib/platform/settings/levels';
import type { Level } from '@/lib/platform/settings/schema';
import { currentSetup } from '@/lib/platform/settings/setup';
import { mainService } from '@/lib/sources/main-service';
import { closeLoweredGuests, noteGuest } from './guest-cards';
import { admit } from './hover-limit';
import { lookedUpIn, noteLookedUp } from './looked-up';

export type Frame = {
  tabId: number;
  frameId: number;
  site?: string;
  tabSite?: string;
  tabUrl?: string;
  sandboxed: boolean;
  level: Level;
  isPrivate: boolean;
};

export async function frameOf({ tab, frameId = 0, origin, url }: Browser.runtime.MessageSender): Promise<Frame> {
  if (tab?.id === undefined) throw new Error('Only a frame in a tab may ask this.');
  // `about:blank` and `srcdoc` frames have their maker's origin; a sandboxed document has only its address.
  const site = siteOf(origin) ?? siteOf(url);
  const tabSite = frameId === 0 ? site : siteOf(tab.url);
  const sandboxed = origin === 'null';
  const level = frameLevel((await currentSetup()).settings, { tabSite, site, sandboxed });
  return { tabId: tab.id, frameId, site, tabSite, tabUrl: tab.url, sandboxed, level, isPrivate: tab.incognito };
}

export async function greet({ tabId, frameId, site, level }: Frame): Promise<FrameSetup> {
  const { settings } = await currentSetup();
  void noteFrame(tabId, { frameId, site });
  if (level === 'console') await followVerdicts(tabId);
  // Every frame greets again after a change of the settings.
  if (frameId === 0) void closeLoweredGuests(tabId, site, settings);
  const { hoverKey, hoverDelayMs, unmarked, marksInternal, ignored, autoCheck, ownDomains, ownNetworks } = settings;
  return {
    level,
    hoverKey,
    hoverDelayMs,
    unmarked,
    marksInternal,
    ignoredFingerprints: level === 'off' ? [] : ignored.map(fingerprint),
    own: level === 'console' ? { ownDomains, ownNetworks } : NOTHING_OWN,
    autoCheck: autoCheck && level === 'console',
  };
}

export async function lookUpFor(frame: Frame, indicator: Indicator, action: Action, wishes: Wishes): Promise<Answer> {
  const { level, tabId, isPrivate } = frame;
  await followVerdicts(tabId);
  if (action === 'auto') {
    return inBackground(mainService.id, async () => {
      const mayCheck = level === 'console' && (await currentSetup()).settings.autoCheck;
      return mayCheck ? lookUpUnlessPaused(indicator, isPrivate) : answerWithout(indicator, NOT_ASKED);
    });
  }
  if (level === 'off' && action === 'hover') return answerWithout(indicator, NOT_ASKED);
  // Each step needs a real key press, so it counts as a click.
  const isClick = action !== 'hover' && action !== 'known';
  if (level !== 'console' && !(await admit(tabId, keyOf(indicator), isClick)))
    return answerWithout(indicator, { state: 'held', hold: 'hover-limit' });
  // Reading what is known is no lookup. Below Console the card that shows such an answer colours its mark all the same.
  const [answer] = await Promise.all([
    lookUp(indicator, action, isPrivate, wishes),
    action === 'known' || noteLookedUp(frame, indicator),
  ]);
  if (level === 'console') return { ...answer, link: linkWithoutTokens(frame.tabUrl) };
  const shown = forStranger(answer);
  if (action === 'known' && shown.findings.some(assessmentOf)) await noteLookedUp(frame, indicator);
  return shown;
}

/** The colours for marks. Below the Console level, only values that the user has looked up in this tab get one. */
export async function peek(frame: Frame, indicators: Indicator[]): Promise<(Headline['tone'] | 'found' | null)[]> {
  if (frame.level === 'off') throw new Error('A site that is Off has no marks.');
  const allowed = frame.level === 'console' ? indicators : indicators.filter(await lookedUpIn(frame));
  const results = await resolve(allowed, { isPrivate: frame.isPrivate });
  // A value that is listed with no verdict gets the neutral mark, even if it is internal.
  const toneOf = (findings: Finding[]) =>
    headline(findings, Date.now()).tone ??
    (frame.level === 'console' && findings.some(listingOf) ? 'found' : undefined);
  const tones = new Map(
    results.map(
      ({ indicator, findings }) =>
        [indicator, toneOf(frame.level === 'console' ? findings : withoutNotes(findings))] as const,
    ),
  );
  return indicators.map((indicator) => tones.get(indicator) ?? null);
}

export async function relay(frame: Frame, relayed: Relayed): Promise<boolean> {
  const { tabId, frameId, level } = frame;
  if (relayed.step === 'escape') return (await tell(tabId, { type: 'relayed', relayed })) === true;
  if (frameId === 0) return false;
  // The top frame will ask by its own level, so a hover is counted here against the frame that it came from.
  if (relayed.step === 'open' && relayed.content.kind === 'one' && relayed.content.action === 'hover') {
    const { indicator } = relayed.content.subject;
    if (indicator && level !== 'console' && !(await admit(tabId, keyOf(indicator), false)))
      relayed.content.action = 'known';
  }
  const guest = relayed.step === 'open' ? await noteGuest(tabId, frame) : undefined;
  return (await tell(tabId, { type: 'relayed', relayed, guest }, 0)) === true;
}

export function openFor(frame: Frame, destination: Destination): Promise<void> {
  if (destination.page !== 'bulk') return openPage(destination, frame.isPrivate);
  return destination.from === 'page' ? takePage(frame.tabId, frame.isPrivate) : takeSelection(frame, frame.isPrivate);
}
