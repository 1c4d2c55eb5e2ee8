// One lookup, whoever asks: hover, menu, popup or workbench.
import { formatIndicator, readIndicators, type Indicator } from '@/lib/finder';
import { guard } from '@/lib/intel/guard';
import { headline } from '@/lib/intel/headline';
import { bare } from '@/lib/intel/indicator';
import { assessmentOf, type Answer, type Finding, type Hold, type Outcome } from '@/lib/intel/findings';
import { pivotsFor } from '@/lib/features/pivots/pivots';
import { hiddenBy, planFor, type Ask, type Plan } from '@/lib/sources/threatbook/plan';
import { sharedService } from '@/lib/intel/shared-services';
import type { Usage } from '@/lib/platform/messages/replies';
import type { Action } from '@/lib/platform/messages/requests';
import { followAnalysis } from './analysis';
import { cacheId } from './cache';
import { call } from './ask';
import { feedHits } from '@/lib/sources/feeds/source';
import { remember } from './history';
import { knownFindings, recall } from './known';
import { currentSetup, type Setup } from '@/lib/platform/settings/setup';
import { readUsage } from '@/lib/platform/gateway/usage';

/** `scan` and `rescan` send a whole URL, and no content script can ask for them. */
export type Stamp = { action: Action | 'scan' | 'rescan' | 'list'; isPrivate: boolean };
type Context = Stamp & Setup & { usage: Usage };

/** Reads a value again with the finder, so that the guard and the cache see one spelling whatever was sent. */
export function canonical(indicator: Indicator): Indicator {
  const [found, ...others] = readIndicators(formatIndicator(indicator));
  if (!found || others.length) throw new Error('That is not a domain, IP address, URL, hash or CVE id.');
  return bare(found);
}

function holdFor({ source }: Finding, { action, settings, usage }: Context): Hold | undefined {
  if (action === 'known' || action === 'watch' || (action === 'hover' && !settings.hoverLooksUp)) return 'on-request';
  const { left, of } = usage.allowance;
  const isUnasked = action === 'hover' || action === 'auto';
  if (!isUnasked || source !== 'community-ip' || left > of / 2) return undefined;
  return left ? 'saving-allowance' : 'allowance-spent';
}

async function outcomeOf(finding: Finding, context: Context): Promise<Outcome> {
  const { action, connection, usage, isPrivate } = context;
  const { source, subject, sandbox } = finding;
  if (!connection?.key) return { state: 'not-checked', problem: { kind: 'no-key' } };
  // An address has the community report to fall back on. For the rest, asking again is how an upgrade is noticed.
  const triesAnyway = !source.startsWith('ip') && ['refresh', 'scan', 'rescan'].includes(action);
  if (usage.lacks.includes(source) && !triesAnyway) return { state: 'not-checked', problem: { kind: 'not-in-plan' } };
  const hold = holdFor(finding, context);
  if (hold) return { state: 'held', hold };

  const question = { source, subject, sandbox };
  const payer = { connectionId: connection.id, isPrivate };
  const evenIfCached = action === 'refresh' || action === 'rescan';
  const isAutomatic = action === 'auto';
  // `known` and `watch` never come this far.
  const cause = action === 'rescan' ? 'scan' : action === 'known' || action === 'watch' ? 'click' : action;
  const isUrgent = !isAutomatic && action !== 'list';
  const called = await call(question, { ...payer, cause, evenIfCached, isUrgent, isBudgeted: isAutomatic });
  if (called.state !== 'in-progress') return called;
  return { state: 'analysing', since: await followAnalysis(cacheId(connection.address, question), question, payer) };
}

async function ask(finding: Finding, context: Context): Promise<Finding> {
  const outcome = await outcomeOf(finding, context);
  const isAnswer = outcome.state === 'assessed' || outcome.state === 'no-report' || outcome.state === 'withheld';
  return { ...finding, outcome: isAnswer ? outcome : { ...outcome, lastKnown: assessmentOf(finding.outcome) } };
}

const isNotInPlan = ({ outcome }: Finding) => outcome.state === 'not-checked' && outcome.problem.kind === 'not-in-plan';

async function complete(finding: Finding, plan: Plan, context: Context): Promise<Finding> {
  const { action } = context;
  const { state } = finding.outcome;
  const isScanning = action === 'scan' || action === 'rescan';
  const isAgain = (action === 'refresh' || action === 'rescan') && (state === 'assessed' || state === 'no-report');
  if (isScanning !== (finding.source === 'url') || (state !== 'held' && !isAgain)) return finding;
  const isMain = finding.source !== 'url' && finding.source !== 'compromise';
  return isMain ? askInTurn({ ...finding, source: plan.main.source }, plan.fallbacks, context) : ask(finding, context);
}

async function askInTurn(finding: Finding, fallbacks: readonly Ask[], context: Context): Promise<Finding> {
  let answered = await ask(finding, context);
  for (const { source } of fallbacks) if (isNotInPlan(answered)) answered = await ask({ ...finding, source }, context);
  return answered;
}

/** Asks one question and no other: at the user's click in a full report, or for a list that is being checked. */
export async function askFor(
  question: Ask,
  action: 'click' | 'list',
  fallbacks: readonly Ask[] = [],
): Promise<Finding> {
  const setup = await currentSetup();
  const context = { action, isPrivate: false, ...setup, usage: await readUsage(setup.connection?.id) };
  return askInTurn({ ...question, outcome: { state: 'held', hold: 'on-request' } }, fallbacks, context);
}

function cardFacts(plan: Plan, findings: Finding[], { connection, settings }: Setup, usage: Usage): Partial<Answer> {
  const uses = (source: Finding['source']) => findings.some((finding) => finding.source === source);
  const main = findings.find(({ source }) => source !== 'url' && source !== 'compromise');
  const assessment = main && assessmentOf(main.outcome);
  const looksHarmless = assessment?.verdict === 'benign';
  const isWithheld = main?.outcome.state === 'withheld';
  return {
    service: connection?.key && !isWithheld ? new URL(connection.address).host : undefined,
    pivots: pivotsFor(plan.main.subject, settings).map(({ name }) => name),
    allowance: uses('community-ip') ? usage.allowance : undefined,
    shared: looksHarmless ? sharedService(plan.main.subject.value, assessment.labels) : undefined,
    offersCompromise: Boolean(
      assessment && plan.compromise && !uses('compromise') && !usage.lacks.includes('compromise'),
    ),
  };
}

export async function lookUp(indicator: Indicator, stamp: Stamp): Promise<Answer> {
  const plan = planFor(indicator);
  const { action, isPrivate } = stamp;
  const setup = await currentSetup();
  const listed = feedHits([indicator], setup, true);
  if (!plan) return { indicator, findings: [], hits: (await listed)[0], hiddenBy: hiddenBy(indicator) };
  const [[hits], known, usage] = await Promise.all([
    listed,
    recall([plan], setup, isPrivate, action === 'watch'),
    readUsage(setup.connection?.id),
  ]);

  const wanted = knownFindings(plan, known, setup, action === 'compromise');
  const isWithheld = wanted[0]?.outcome.state === 'withheld';
  if ((action === 'scan' || action === 'rescan') && plan.scan && !known(plan.scan) && !isWithheld) {
    wanted.unshift({ ...plan.scan, outcome: { state: 'held', hold: 'on-request' } });
  }
  const findings = await Promise.all(wanted.map((finding) => complete(finding, plan, { ...stamp, ...setup, usage })));

  const isAnswered = findings.some(({ outcome }) => ['assessed', 'no-report', 'analysing'].includes(outcome.state));
  const isLook =
    isAnswered && !isPrivate && setup.settings.keepsHistory && !['known', 'watch', 'auto'].includes(action);
  const was = isLook
    ? await remember(indicator, headline(findings, hits), setup.connection?.address ?? '').catch(() => undefined)
    : undefined;
  const hasCalled = findings.some((finding, at) => finding !== wanted[at]);
  const usageNow = hasCalled ? await readUsage(setup.connection?.id) : usage;
  return { indicator, findings, hits, was, ...cardFacts(plan, findings, setup, usageNow) };
}

/** An answer that gives away no verdict. An internal value still says that it is one, since no click would send it. */
export async function heldAnswer(indicator: Indicator, hold: Hold): Promise<Answer> {
  const plan = planFor(indicator);
  const rule = plan && guard(plan.main.subject, (await currentSetup()).settings);
  const outcome: Outcome = rule ? { state: 'withheld', rule } : { state: 'held', hold };
  const findings: Finding[] = plan ? [{ ...plan.main, outcome }] : [];
  return { indicator, findings, hiddenBy: hiddenBy(indicator) };
}
