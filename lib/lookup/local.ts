// What the sources on this machine say of indicators.
import type { Indicator } from '@/lib/finder';
import { NOT_ASKED, noteOf, questionId, type Evidence, type Finding } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';
import type { Setup } from '@/lib/platform/settings/setup';
import { LOCAL_SOURCES } from '@/lib/sources/registry';
import type { LocalAnswer, LocalSource } from '@/lib/sources/source';

/** `evidence` is what a list, a file or the history should keep: the threats. */
type Matched = { findings: Finding[]; evidence: Evidence[] };

/** A stored threat stays as last known after its entry has aged out. It goes when the source says anything newer. */
function matched(
  { id, name, canSayBenign, leavesNoEvidence }: LocalSource,
  answers: readonly LocalAnswer[],
  stored: readonly Evidence[],
): Matched {
  const current = answers.map((answer) => ({ ...answer, source: id, topic: 'reputation' as const }));
  const answered = new Set(current.map(questionId));
  const earlier = stored.filter((each) => each.source === id && !answered.has(questionId(each)));
  const listed = current.filter(({ assessment }) => !assessment.hasNoReport);
  const origin = { sourceName: name, canSayBenign };
  return {
    findings: [
      ...listed.map(({ assessment, currentUntil, ...question }): Finding => ({
        ...question,
        ...origin,
        outcome: { state: 'assessed', assessment, currentUntil },
      })),
      ...earlier.map(({ assessment, ...question }): Finding => ({
        ...question,
        ...origin,
        outcome: { ...NOT_ASKED, lastKnown: assessment },
      })),
    ],
    evidence: leavesNoEvidence ? [] : [...listed.filter(({ assessment }) => isThreat(assessment.verdict)), ...earlier],
  };
}

async function matchAll(
  indicators: readonly Indicator[],
  setup: Setup,
  inFull: boolean,
  stored?: readonly (readonly Evidence[] | undefined)[],
): Promise<Matched[]> {
  // A source that cannot be read must not cost the user a lookup.
  const answers = await Promise.all(
    LOCAL_SOURCES.map((source) => source.match(indicators, setup, inFull).catch(() => [])),
  );
  return indicators.map((_, at) => {
    const all = LOCAL_SOURCES.map((source, place) => matched(source, answers[place]?.[at] ?? [], stored?.[at] ?? []));
    return { findings: all.flatMap(({ findings }) => findings), evidence: all.flatMap(({ evidence }) => evidence) };
  });
}

/** A cleared value is always matched in full, because the date of each entry decides whether that still holds. */
export async function matchLocally(
  indicators: readonly Indicator[],
  setup: Setup,
  inFull: boolean,
  stored?: readonly (readonly Evidence[] | undefined)[],
): Promise<Matched[]> {
  const all = await matchAll(indicators, setup, inFull, stored);
  const places = inFull
    ? []
    : [...all.keys()].filter((at) => all[at]?.findings.some((finding) => noteOf(finding)?.isCleared));
  if (!places.length) return all;
  const again = await matchAll(
    places.flatMap((at) => indicators[at] ?? []),
    setup,
    true,
    places.map((at) => stored?.[at]),
  );
  for (const [turn, matchedAgain] of again.entries()) all[places[turn] ?? 0] = matchedAgain;
  return all;
}
