// One value for a card, whoever asks: a hover, the menu, the popup or the workbench.
import type { Indicator } from '@/lib/finder';
import { assessmentOf, problemOf, questionId, type Answer, type Finding, type Outcome } from '@/lib/intel/findings';
import { guard } from '@/lib/intel/guard';
import { hiddenBy, hostOf } from '@/lib/intel/indicator';
import { imitatedBy, unicodeName } from '@/lib/intel/look-alike';
import { listNotesOn } from '@/lib/features/lists/row-notes';
import { pivotsFor } from '@/lib/features/pivots/pivots';
import { remember } from '@/lib/lookup/history';
import { offersIn, questionsAbout, sourcesInUse } from '@/lib/lookup/known';
import { withMeanings } from '@/lib/lookup/label-meanings';
import { resolveOne, type Resolved, type ResolveOptions } from '@/lib/lookup/resolve';
import type { Action } from '@/lib/platform/messages/shapes';
import { currentSetup } from '@/lib/platform/settings/setup';
import { hasFeedEntries } from '@/lib/sources/feeds/source';
import { inParts, nextPart, type Progress } from './in-parts';

const ASKING: Record<Action, ResolveOptions> = {
  known: {},
  hover: { ask: { cause: 'hover' } },
  step: { ask: { cause: 'hover' } },
  auto: { ask: { cause: 'auto' }, isMainOnly: true },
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
  const hosts = asked.flatMap(({ connection, further }) =>
    connection?.key && !further?.isTeams ? new URL(connection.address).host : [],
  );
  const compromise = questions.find(({ finding, isShown }) => finding.topic === 'compromise' && !isShown)?.finding;
  const urlTakers = questions
    .filter(({ finding }) => finding.topic === 'url-scan' && problemOf(finding)?.kind !== 'no-key')
    .map(({ finding }) => ({ id: finding.source, name: finding.sourceName }));
  const [host, offers] = [hostOf(indicator), offersIn(questions)];
  return {
    indicator,
    ...(host?.type === 'domain' && {
      unicodeName: unicodeName(host.value),
      looksLike: imitatedBy(indicator, setup.settings.ownDomains),
    }),
    findings: withMeanings(findings),
    ...(findings.some((each) => problemOf(each)?.kind === 'no-key') && { hasOnlyLists: await hasFeedEntries(setup) }),
    was,
    listNotes,
    service: [...new Set(hosts)].join(', ') || undefined,
    remarks: asked.flatMap(({ source, usage }) => source.remarks?.(ownFindings(source.id), usage) ?? []),
    pivots: hiddenBy(indicator) ? undefined : pivotsFor(indicator, setup.settings).map(({ name }) => name),
    ...(offers.length > 0 && { offers }),
    ...(urlTakers.length > 0 && { urlTakers }),
    offersCompromise: compromise?.outcome.state === 'held' && ownFindings(compromise.source).some(assessmentOf),
  };
}

/** With `sources`, only those are asked. With `inParts`, the reply does not wait for a slow source. */
export type Wishes = { sources?: string[]; inParts?: boolean; ticket?: string };

async function answerTo(
  indicator: Indicator,
  options: ResolveOptions,
  isLook: boolean,
  wishes: Wishes,
): Promise<Answer> {
  const { ask, isPrivate = false } = options;
  const whole = async (onProgress?: (finding: Finding) => void) =>
    answerOf(await resolveOne(indicator, { ...options, ask: ask && { ...ask, onProgress } }), isLook, isPrivate);
  async function soFar(progress: Progress): Promise<Answer> {
    const known = await resolveOne(indicator, { ...options, ask: undefined });
    // An answer is in the cache by now. Only this lookup knows of a failure, or of a call that is under way.
    const findings = known.findings.map((finding) => {
      const asked = progress.get(questionId(finding));
      return asked && asked.outcome.state !== 'assessed' ? asked : finding;
    });
    return answerOf({ ...known, findings }, false, isPrivate);
  }
  const hasSeveral = ask && wishes.inParts && (await sourcesInUse(await currentSetup())).length > 1;
  return hasSeveral ? inParts(whole, soFar) : whole();
}

export async function lookUp(
  indicator: Indicator,
  action: Action,
  isPrivate: boolean,
  wishes: Wishes = {},
): Promise<Answer> {
  const next = wishes.ticket && nextPart(wishes.ticket);
  if (next) return next;
  const waitsForClick = (action === 'hover' || action === 'step') && !(await currentSetup()).settings.hoverLooksUp;
  const { ask, ...usual } = ASKING[waitsForClick ? 'known' : action];
  const sources = action === 'click' ? wishes.sources : undefined;
  const only = ({ source }: Finding) => sources?.includes(source) ?? true;
  const options = { ...usual, isPrivate, inFull: true, sources, ask: ask && { ...ask, only } };
  return answerTo(indicator, options, action !== 'known' && action !== 'auto', wishes);
}

/** Sends a whole URL: to the main service, or to `sources`. No content script can ask for this. */
export async function scan(url: Indicator, isRepeat: boolean, isPrivate: boolean, wishes: Wishes): Promise<Answer> {
  if (url.type !== 'url') throw new Error('Only a URL can be scanned.');
  const isScan = ({ topic }: Pick<Finding, 'topic'>) => topic === 'url-scan';
  const wanted = { isPrivate, topics: ['url-scan'], sources: wishes.sources } as const;
  const chosen = (await resolveOne(url, wanted)).questions.filter(
    ({ finding, isWanted }) => isWanted && isScan(finding),
  );
  // With no answer to reuse, it also tries an endpoint that the plan lacked, which is how an upgrade is noticed.
  const again = isRepeat || chosen.every(({ finding }) => finding.outcome.state !== 'assessed');
  return answerTo(url, { ...wanted, inFull: true, ask: { cause: 'scan', again, only: isScan } }, true, wishes);
}

/** An answer that gives away no verdict. An internal value still says that it is one, since no click would send it. */
export async function answerWithout(indicator: Indicator, outcome: Outcome): Promise<Answer> {
  const setup = await currentSetup();
  const findings = (await sourcesInUse(setup))
    .filter(({ further }) => !further)
    .flatMap(({ source }) =>
      questionsAbout(source, indicator, setup)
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
