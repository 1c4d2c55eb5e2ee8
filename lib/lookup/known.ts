// What the remote sources are known to say of indicators, without a call.
import { formatIndicator, type Indicator } from '@/lib/finder';
import {
  assessmentOf,
  failed,
  NOT_ASKED,
  questionId,
  type Assessment,
  type Evidence,
  type Finding,
  type Outcome,
  type Question,
  type SourceName,
} from '@/lib/intel/findings';
import { guard } from '@/lib/intel/guard';
import { hiddenBy } from '@/lib/intel/indicator';
import { isThreat } from '@/lib/intel/verdict';
import { usageOf } from '@/lib/platform/gateway/gateway';
import type { Usage } from '@/lib/platform/gateway/usage';
import type { Setup } from '@/lib/platform/settings/setup';
import type { Connection } from '@/lib/platform/settings/sources';
import { REMOTE_SOURCES, remoteSource } from '@/lib/sources/registry';
import type { RemoteSource } from '@/lib/sources/source';
import { analysesUnderWay, failedAnalyses, questionsOf, type Analysis } from './analysis';
import { clearedAt, readCache } from './cache';
import { bareEvidence, newest } from './evidence';
import { currentUntil } from './freshness';

export type KnownOptions = {
  isPrivate?: boolean;
  /** Topics that the user wants beyond the usual ones. */
  topics?: readonly Question['topic'][];
  /** Further sources that the user wants beyond those that answer on hover. */
  sources?: readonly string[];
  /** No further source is wanted, not even one that answers on hover. */
  isMainOnly?: boolean;
  /** The sandbox whose run the user wants. */
  run?: string;
  /** For each indicator, the answers that a list, a file or the history has stored. */
  evidence?: readonly (readonly Evidence[] | undefined)[];
  /** Stored answers from an address that is no longer in use count too, as last known. */
  anyAddress?: boolean;
};

/** `isWanted` says that a lookup would ask the question, and `isShown` that the finding counts and is displayed. */
export type Known = { finding: Finding; answer?: Evidence; isWanted: boolean; isShown: boolean };

export type SourceInUse = { source: RemoteSource; connection?: Connection; usage: Usage } & Pick<Finding, 'further'>;

/** The first source is in use even without a key, so that a card can say what is missing. */
export function sourcesInUse(setup: Setup): Promise<SourceInUse[]> {
  const used = REMOTE_SOURCES.filter((source, at) => at === 0 || source.connection(setup)?.key);
  return Promise.all(
    used.map(async (source) => ({
      source,
      connection: source.connection(setup),
      usage: await usageOf(source, setup),
      further: source.offer && { onHover: source.offer.options(setup).onHover, isTeams: source.offer.isTeams },
    })),
  );
}

export const questionsAbout = (source: RemoteSource, indicator: Indicator, setup: Setup): Question[] =>
  hiddenBy(indicator) ? [] : source.questions(indicator, setup).map((question) => ({ source: source.id, ...question }));

export const judged = ({ source, subject, assessment }: Evidence, setup: Setup): Assessment =>
  remoteSource(source)?.judged?.(assessment, subject, setup) ?? assessment;

const byValue = <Each extends Analysis>(analyses: Each[]) =>
  Map.groupBy(
    analyses.flatMap((analysis) => questionsOf(analysis).map((question) => ({ ...analysis, question }))),
    ({ question }) => formatIndicator(question.subject),
  );

/** Reads the cache and the jobs once for all the indicators. */
export async function knownAbout(
  indicators: readonly Indicator[],
  setup: Setup,
  options: KnownOptions,
): Promise<Known[][]> {
  const { isPrivate = false, topics = [], evidence } = options;
  const { settings } = setup;
  const inUse = await sourcesInUse(setup);
  const asked = indicators.map((indicator) =>
    inUse.map((use) => ({ use, questions: questionsAbout(use.source, indicator, setup) })),
  );
  const subjects = asked.flat().flatMap(({ questions }) => questions.map(({ subject }) => subject));
  const [cachedAbout, underWay, recentFailures, cleared] = await Promise.all([
    readCache(subjects, isPrivate),
    analysesUnderWay(isPrivate).then(byValue),
    failedAnalyses(isPrivate).then(byValue),
    evidence ? clearedAt() : 0,
  ]);

  function outcomeOf(
    question: Question,
    { source, connection, usage }: SourceInUse,
    stored: readonly Evidence[],
  ): { outcome: Outcome; answer?: Evidence; hasHistory: boolean } {
    const [id, value] = [questionId(question), formatIndicator(question.subject)];
    const cached = cachedAbout(question.subject);
    const answers = [...stored, ...cached].filter((each) => questionId(each) === id);
    const own = newest(answers.filter(({ address }) => address === connection?.address));
    const answer = own ?? (options.anyAddress ? newest(answers.filter((each) => stored.includes(each))) : undefined);
    const lastKnown = answer && judged(answer, setup);
    const isAbout = (each: Analysis) => each.connectionId === connection?.id && questionId(each.question) === id;
    const isOpen = (each: Analysis) =>
      isAbout(each) && (each.upload !== undefined || !lastKnown || lastKnown.checkedAt <= each.since);
    const result = (outcome: Outcome, hasHistory = Boolean(answer)) => ({ outcome, answer, hasHistory });

    const analysis = underWay.get(value)?.find(isOpen);
    if (analysis) return result({ state: 'analysing', since: analysis.since, lastKnown }, true);
    const isCleared = own && own.assessment.checkedAt <= cleared && !cached.some((each) => each === own);
    const until = own && !isCleared ? currentUntil(own, { source, usage, setup }) : undefined;
    if (lastKnown && until) return result({ state: 'assessed', assessment: lastKnown, currentUntil: until });
    const failure = recentFailures.get(value)?.findLast(isOpen);
    if (failure) return result({ ...failed(failure.problem), lastKnown }, true);
    const problem = connection?.key ? source.unserved?.(question, usage) : { kind: 'no-key' as const };
    return result({ ...(problem ? failed(problem) : NOT_ASKED), lastKnown });
  }

  /** One question for each run that the user wants, that has an answer or that is under way. */
  function runsOf(question: Question, stored: readonly Evidence[]): Question[] {
    const analyses = underWay.get(formatIndicator(question.subject)) ?? [];
    const runs = [...stored, ...cachedAbout(question.subject), ...analyses.map((each) => each.question)].filter(
      ({ source, topic }) => source === question.source && topic === question.topic,
    );
    return [...new Set([options.run, ...runs.map(({ variant }) => variant)])].flatMap((variant) =>
      variant ? { ...question, variant } : [],
    );
  }

  function knownOf(use: SourceInUse, questions: Question[], stored: readonly Evidence[]): Known[] {
    const { name: sourceName, canSayBenign } = use.source;
    const main = questions.find(({ topic }) => topic === 'reputation') ?? questions[0];
    const rule = main && !use.connection?.isOwn && guard(main.subject, settings);
    const { further } = use;
    // The first source says for all that the value is withheld.
    if (rule && further) return [];
    const isScan = topics.includes('url-scan');
    const isRequested = !further || (!isScan && options.sources?.includes(use.source.id));
    if (rule)
      return [
        {
          finding: { ...main, sourceName, canSayBenign, outcome: { state: 'withheld', rule } },
          isWanted: false,
          isShown: true,
        },
      ];

    const all = questions
      .flatMap((question) => (question.topic === 'sandbox-run' ? runsOf(question, stored) : question))
      .map((question) => ({ question, ...outcomeOf(question, use, stored) }));
    const usualRun = all.find(({ question }) => question === main)?.answer?.assessment;
    return all.map(({ question, outcome, answer, hasHistory }) => {
      const { topic, subject, variant } = question;
      const isBad = isThreat(assessmentOf({ outcome })?.verdict);
      const isActive = outcome.state === 'assessed' || outcome.state === 'analysing';
      const known = (isWanted: boolean, isShown = isWanted): Known => ({
        finding: { ...question, sourceName, canSayBenign, outcome, ...(further && { further }) },
        answer: answer && bareEvidence(answer),
        isWanted,
        isShown,
      });
      switch (topic) {
        case 'reputation': {
          const isWanted = Boolean(isRequested || (further?.onHover && !options.isMainOnly));
          return known(isWanted, isWanted || hasHistory);
        }
        case 'compromise': {
          const isWanted = topics.includes(topic) || settings.autoCompromise || subject.port !== undefined || isBad;
          return known(isWanted, isWanted || isActive);
        }
        // A scan sends the whole URL, so it is repeated only when the user says so.
        case 'url-scan': {
          const isWanted = isScan && (options.sources?.includes(use.source.id) ?? !further);
          return known(isWanted, isWanted || hasHistory);
        }
        case 'sandbox-run': {
          const isRepeat =
            variant === usualRun?.facts.sandbox?.id &&
            (answer?.assessment.checkedAt ?? 0) <= (usualRun?.checkedAt ?? 0);
          const isWanted = variant === options.run || (isBad && !isRepeat);
          return known(isWanted, isWanted || outcome.state === 'analysing');
        }
        case 'ports':
          return known(topics.includes(topic));
      }
    });
  }

  return asked.map((bySource, at) =>
    bySource.flatMap(({ use, questions }) => knownOf(use, questions, evidence?.[at] ?? [])),
  );
}

/** The further sources that have not been asked about a value. */
export function offersIn(questions: readonly Known[], isOffered = ({ isShown }: Known) => !isShown): SourceName[] {
  const open = questions.filter(({ finding }) => finding.further && finding.topic === 'reputation');
  return [...Map.groupBy(open, ({ finding }) => finding.source)].flatMap(([id, [first, ...rest]]) =>
    first && [first, ...rest].every(isOffered) ? { id, name: first.finding.sourceName } : [],
  );
}
