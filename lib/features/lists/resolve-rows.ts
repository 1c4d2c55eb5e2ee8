// Copies into a list what is already known of its rows. It makes no call.
import { partOf, withFinding, type Kept, type Row } from './list';
import { changeRows, editList, readBlock, readList } from './store';
import { checkedAt, isAnswer } from '@/lib/lookup/freshness';
import { assessmentOf, type Finding, type Outcome } from '@/lib/intel/findings';
import { planFor, type Plan } from '@/lib/sources/threatbook/plan';
import { keyOf } from '@/lib/intel/indicator';
import { feedHits } from '@/lib/sources/feeds/source';
import { recall, type Recall } from '@/lib/lookup/known';
import { currentSetup } from '@/lib/platform/settings/setup';

const isSame = (a: unknown, b: unknown) => a === b || JSON.stringify(a) === JSON.stringify(b);

const answeredAt = (outcome?: Outcome): number =>
  (outcome && (isAnswer(outcome) ? checkedAt(outcome) : assessmentOf(outcome)?.checkedAt)) ?? 0;

/** What to keep for one question, or nothing if the list's own copy is as good. */
function newer(kept: Kept | undefined, known: Finding[]): Finding | undefined {
  const under = known.find(({ outcome }) => outcome.state === 'analysing');
  const wasAnalysing = kept?.outcome.state === 'analysing';
  if (under) return wasAnalysing ? undefined : under;
  const [latest] = known.toSorted((a, b) => answeredAt(b.outcome) - answeredAt(a.outcome));
  if (latest && answeredAt(latest.outcome) > answeredAt(kept?.outcome)) {
    const assessment = assessmentOf(latest.outcome);
    return assessment ? { ...latest, outcome: { state: 'assessed', assessment } } : latest;
  }
  if (!wasAnalysing) return undefined;
  const failed = known.find(({ outcome }) => outcome.state === 'not-checked');
  const lastKnown = assessmentOf(kept.outcome);
  return failed ?? { ...kept, outcome: { state: 'not-checked', problem: { kind: 'analysis-overdue' }, lastKnown } };
}

function withCachedFindings(row: Row, plan: Plan | undefined, known: Recall, service: string): Row {
  let result = row;
  for (const asks of plan ? [[plan.main, ...plan.fallbacks], [plan.compromise], [plan.scan]] : []) {
    const [first] = asks;
    const kept =
      first && row.findings?.find((each) => each.service === service && partOf(each.source) === partOf(first.source));
    const finding = newer(
      kept,
      asks.map(known).filter((each) => each !== undefined),
    );
    if (finding) result = withFinding(result, { ...finding, service });
  }
  return result;
}

/** Says whether the service is still analysing any of the rows. */
export async function surveyList(id: string): Promise<boolean> {
  let isAnalysing = false;
  for (const at of (await readList(id))?.revisions.keys() ?? []) {
    const [setup, rows] = await Promise.all([currentSetup(), readBlock(id, at)]);
    const service = setup.connection?.address ?? '';
    const indicators = rows.map(({ indicator }) => indicator);
    const plans = indicators.map(planFor);
    const [known, hits] = await Promise.all([
      recall(
        plans.filter((plan) => plan !== undefined),
        setup,
        false,
        true,
      ),
      feedHits(indicators, setup, true),
    ]);
    const surveyed = new Map(
      rows.map((row, place) => [
        keyOf(row.indicator),
        {
          row,
          next: withCachedFindings(
            isSame(row.hits, hits[place]) ? row : { ...row, hits: hits[place] },
            plans[place],
            known,
            service,
          ),
        },
      ]),
    );
    const results = [...surveyed.values()];
    isAnalysing ||= results.some(({ next }) =>
      next.findings?.some((each) => each.service === service && each.outcome.state === 'analysing'),
    );
    if (results.every(({ row, next }) => row === next)) continue;
    // A row that a run has answered meanwhile is newer than anything read here.
    function update(current: Row): Row {
      const { row, next } = surveyed.get(keyOf(current.indicator)) ?? {};
      if (!row || !next || row === next) return current;
      return {
        ...current,
        hits: next.hits,
        findings: isSame(current.findings, row.findings) ? next.findings : current.findings,
      };
    }
    await editList(id, (edit) => changeRows(edit, update, [at]));
  }
  return isAnalysing;
}
