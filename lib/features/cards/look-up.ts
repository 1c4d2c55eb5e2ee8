// One value for a card, whoever asks: a hover, the menu, the popup or the workbench.
import type { Indicator } from '@/lib/finder';
import { assessmentOf, type Answer, type Finding, type Outcome } from '@/lib/intel/findings';
import { guard } from '@/lib/intel/guard';
import { hiddenBy, hostOf } from '@/lib/intel/indicator';
import { imitatedDomain, unicodeName } from '@/lib/intel/look-alike';
import { listNotesOn } from '@/lib/features/lists/row-notes';
import { pivotsFor } from '@/lib/features/pivots/pivots';
import { remember } from '@/lib/lookup/history';
import { questionsAbout, sourcesInUse } from '@/lib/lookup/known';
import { withMeanings } from '@/lib/lookup/label-meanings';
import { resolveOne, type Resolved, type ResolveOptions } from '@/lib/lookup/resolve';
import type { Action } from '@/lib/platform/messages/shapes';
import { currentSetup } from '@/lib/platform/settings/setup';

const ASKING: Record<Action, ResolveOptions> = {
  known: {},
  hover: { ask: { cause: 'hover' } },
  step: { ask: { cause: 'hover' } },
  auto: { ask: { cause: 'auto' } },
  click: { ask: { cause: 'click' } },
  refresh: { ask: { cause: 'refresh', again: true } },
  compromise: { ask: { cause: 'compromise' }, topics: ['compromise'] },
};

async function answerOf(resolved: Resolved, isLook: boolean, isPrivate: boolean): Promise<Answer> {
  const { indicator, findings, questions } = resolved;
  const setup = await currentSetup();
  const hasAnswer = questions.some(
    ({ finding, isShown }) =>
      isShown && (finding.outcome.state === 'assessed' || finding.outcome.state === 'analysing'),
  );
  const [inUse, listNotes, was] = await Promise.all([
    sourcesInUse(setup),
    listNotesOn(indicator, isPrivate).catch(() => undefined),
    isLook && !isPrivate && hasAnswer && setup.settings.keepsHistory
      ? remember(resolved).catch(() => undefined)
      : undefined,
  ]);
  const ownFindings = (id: string) =>
    findings.filter(({ source, outcome }) => source === id && outcome.state !== 'withheld');
  const asked = inUse.filter(({ source }) => ownFindings(source.id).length);
  const compromise = questions.find(({ finding, isShown }) => finding.topic === 'compromise' && !isShown)?.finding;
  const host = hostOf(indicator);
  return {
    indicator,
    ...(host?.type === 'domain' && {
      unicodeName: unicodeName(host.value),
      looksLike: imitatedDomain(host.value, setup.settings.ownDomains),
    }),
    findings: withMeanings(findings),
    was,
    listNotes,
    service:
      asked.flatMap(({ connection }) => (connection?.key ? new URL(connection.address).host : [])).join(', ') ||
      undefined,
    remarks: asked.flatMap(({ source, usage }) => source.remarks?.(ownFindings(source.id), usage) ?? []),
    pivots: hiddenBy(indicator) ? undefined : pivotsFor(indicator, setup.settings).map(({ name }) => name),
    offersCompromise: compromise?.outcome.state === 'held' && ownFindings(compromise.source).some(assessmentOf),
  };
}

export async function lookUp(indicator: Indicator, action: Action, isPrivate: boolean): Promise<Answer> {
  const waitsForClick = (action === 'hover' || action === 'step') && !(await currentSetup()).settings.hoverLooksUp;
  const resolved = await resolveOne(indicator, {
    ...ASKING[waitsForClick ? 'known' : action],
    isPrivate,
    inFull: true,
  });
  return answerOf(resolved, action !== 'known' && action !== 'auto', isPrivate);
}

/** Sends a whole URL. No content script can ask for this. */
export async function scan(url: Indicator, isRepeat: boolean, isPrivate: boolean): Promise<Answer> {
  if (url.type !== 'url') throw new Error('Only a URL can be scanned.');
  const isScan = ({ topic }: Pick<Finding, 'topic'>) => topic === 'url-scan';
  const known = (await resolveOne(url, { isPrivate })).findings.find(isScan);
  // With no answer to reuse, it also tries an endpoint that the plan lacked, which is how an upgrade is noticed.
  const again = isRepeat || known?.outcome.state !== 'assessed';
  const resolved = await resolveOne(url, {
    isPrivate,
    inFull: true,
    topics: ['url-scan'],
    ask: { cause: 'scan', again, only: isScan },
  });
  return answerOf(resolved, true, isPrivate);
}

/** An answer that gives away no verdict. An internal value still says that it is one, since no click would send it. */
export async function answerWithout(indicator: Indicator, outcome: Outcome): Promise<Answer> {
  const setup = await currentSetup();
  const findings = (await sourcesInUse(setup)).flatMap(({ source }) =>
    questionsAbout(source, indicator)
      .filter(({ topic }) => topic === 'reputation')
      .map((question): Finding => {
        const rule = guard(question.subject, setup.settings);
        return {
          ...question,
          sourceName: source.name,
          canSayBenign: source.canSayBenign,
          outcome: rule ? { state: 'withheld', rule } : outcome,
        };
      }),
  );
  return { indicator, findings };
}
