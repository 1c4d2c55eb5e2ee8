// Every surface gets its findings here, for one value or for thousands.
import { formatIndicator, readIndicators, type Indicator } from '@/lib/finder';
import { assessmentOf, type Evidence, type Finding, type Outcome, type Question } from '@/lib/intel/findings';
import { importedFindings } from '@/lib/intel/imported';
import { bare } from '@/lib/intel/indicator';
import type { Intent } from '@/lib/platform/gateway/gateway';
import { currentSetup } from '@/lib/platform/settings/setup';
import { remoteSource } from '@/lib/sources/registry';
import { followAnalysis } from './analysis';
import { ask } from './ask';
import { hasClearing, withFalls } from './baselines';
import { withEvidence } from './evidence';
import { announceExpiryAt } from './expiry';
import { endOfLife } from './freshness';
import { judged, knownAbout, type Known, type KnownOptions } from './known';
import { withPlainLabels } from './label-meanings';
import { matchLocally } from './local';

export type ResolveOptions = KnownOptions & {
  /**
   * Without it, findings from local sources hold only what a headline needs, and labels are not put into plain words.
   * Evidence is always read in full.
   */
  inFull?: boolean;
  /** Without it, nothing is sent. `only` narrows the questions that may be asked. */
  ask?: Pick<Intent, 'cause' | 'again'> & {
    only?: (finding: Finding) => boolean;
    /** Hears of each question as it is asked, and again with its outcome. */
    onProgress?: (finding: Finding) => void;
  };
};

export type Resolved = {
  indicator: Indicator;
  /** What the headline is made of. */
  findings: Finding[];
  /** Every question of the remote sources, also those that are not shown. */
  questions: Known[];
  /** The stored evidence, brought up to date. */
  evidence: Evidence[];
};

/** Reads a value again with the finder, so that the guard and the cache see one spelling whatever was sent. */
export function canonical(indicator: Indicator): Indicator {
  const [found, ...others] = readIndicators(formatIndicator(indicator));
  if (!found || others.length) throw new Error('That is not a domain, IP address, URL, hash or CVE id.');
  return bare(found);
}

/** Asks one question, and follows the analysis if the source has no answer yet. */
export async function askQuestion(
  { source, topic, subject, relation, variant }: Question,
  intent: Intent,
): Promise<{ outcome: Outcome; answer?: Evidence }> {
  const question = { source, topic, subject, relation, variant };
  const setup = await currentSetup();
  const connectionId = intent.connectionId ?? remoteSource(source)?.connection(setup)?.id;
  const asked = await ask(question, { ...intent, connectionId });
  if (asked.state === 'assessed') {
    const { evidence: answer } = asked;
    return {
      outcome: { state: 'assessed', assessment: judged(answer, setup), currentUntil: endOfLife(answer, setup) },
      answer,
    };
  }
  if (asked.state !== 'in-progress') return { outcome: asked };
  const since = Date.now();
  await followAnalysis({ question, connectionId: connectionId ?? '', since }, intent.isPrivate);
  return { outcome: { state: 'analysing', since } };
}

/** A wanted question that has a current answer is asked too. The cache then answers it, unless answers may not be reused. */
async function completed(
  known: Known,
  { ask: asking, isPrivate = false }: ResolveOptions,
  hasShortLives: boolean,
): Promise<Known> {
  const { finding, isWanted, isShown } = known;
  const { state } = finding.outcome;
  if (!asking || state === 'analysing' || state === 'withheld' || !(asking.only?.(finding) ?? true)) return known;
  const isRepeated = asking.again && isShown && finding.topic !== 'url-scan';
  if (!(isWanted || isRepeated) || (state === 'assessed' && !asking.again && !hasShortLives)) return known;
  asking.onProgress?.({ ...finding, outcome: { state: 'held', hold: 'asking', lastKnown: assessmentOf(finding) } });
  const { outcome, answer = known.answer } = await askQuestion(finding, {
    cause: asking.cause,
    again: asking.again,
    isPrivate,
  });
  const lastKnown = outcome.state === 'withheld' ? undefined : assessmentOf(finding);
  const asked = { ...finding, outcome: outcome.state === 'assessed' ? outcome : { ...outcome, lastKnown } };
  asking.onProgress?.(asked);
  return { ...known, answer, finding: asked };
}

export async function resolve(indicators: readonly Indicator[], options: ResolveOptions = {}): Promise<Resolved[]> {
  const setup = await currentSetup();
  const { evidence: stored, inFull = Boolean(stored) } = options;
  const [known, local] = await Promise.all([
    knownAbout(indicators, setup, options),
    matchLocally(indicators, setup, inFull, stored),
  ]);
  const hasShortLives = Object.values(setup.settings.cacheHours).includes(0);
  const remote = options.ask
    ? await Promise.all(
        known.map((questions) => Promise.all(questions.map((each) => completed(each, options, hasShortLives)))),
      )
    : known;

  let firstExpiry = Infinity;
  const results = indicators.map((indicator, at): Resolved => {
    const questions = remote[at] ?? [];
    const own = [
      ...questions.filter(({ isShown }) => isShown).map(({ finding }) => finding),
      ...(local[at]?.findings ?? []),
    ];
    const findings = stored?.[at]?.length ? [...own, ...importedFindings(stored[at], own)] : own;
    for (const { outcome } of findings)
      if (outcome.state === 'assessed') firstExpiry = Math.min(firstExpiry, outcome.currentUntil ?? Infinity);
    const answers = questions.flatMap(({ answer }) => (answer && answer.topic !== 'ports' ? answer : []));
    const earlier = stored?.[at]?.filter(({ address }) => address !== undefined);
    return {
      indicator,
      findings: inFull ? withPlainLabels(findings) : findings,
      questions,
      evidence: [...withEvidence(earlier, answers), ...(local[at]?.evidence ?? [])],
    };
  });
  await Promise.all(
    results
      .filter(({ findings }) => hasClearing(findings))
      .map(async (each) => (each.findings = await withFalls(each.indicator, each.findings, options.isPrivate))),
  );
  if (firstExpiry < Infinity) announceExpiryAt(firstExpiry);
  return results;
}

export async function resolveOne(indicator: Indicator, options?: ResolveOptions): Promise<Resolved> {
  const [resolved = { indicator, findings: [], questions: [], evidence: [] }] = await resolve([indicator], options);
  return resolved;
}
