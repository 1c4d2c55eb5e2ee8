// Gives a list's rows their findings, one block at a time. It makes no call.
import { assessmentOf, failed, NOT_ASKED, problemOf, questionId, type Finding } from '@/lib/intel/findings';
import { fingerprint, keyOf } from '@/lib/intel/indicator';
import { isSameEvidence } from '@/lib/lookup/evidence';
import type { Known } from '@/lib/lookup/known';
import { resolve, type Resolved } from '@/lib/lookup/resolve';
import { currentSetup, type Setup } from '@/lib/platform/settings/setup';
import { remoteSource } from '@/lib/sources/registry';
import type { Row } from './list';
import type { Need, RowStatus } from './row-status';
import { changeRows, editList, readBlock, readList, readLists } from './store';

const isAnswered = ({ outcome }: Finding) => outcome.state === 'assessed' || outcome.state === 'analysing';
/** A further source gets a whole URL only from the scan page. */
const isListQuestion = ({ finding: { topic, outcome, further } }: Known) =>
  topic !== 'ports' && topic !== 'sandbox-run' && outcome.state !== 'withheld' && !(further && topic === 'url-scan');

/** A failure is forgotten once its question has an answer. One that only stood for an analysis takes that one's real cause. */
function failuresAfter({ failures = [] }: Row, { questions }: Resolved): NonNullable<Row['failures']> {
  return failures.flatMap((failure) => {
    const finding = questions.find((each) => questionId(each.finding) === failure.question)?.finding;
    if (finding?.outcome.state === 'assessed') return [];
    const cause = failure.problem.kind === 'analysis-overdue' && finding && problemOf(finding);
    return cause && cause.kind !== 'no-key' ? { ...failure, problem: cause } : failure;
  });
}

function statusOf(
  { evidence: _evidence, failures: stored = [], pending, ...entry }: Row,
  { findings, questions }: Resolved,
  setup: Setup,
): RowStatus {
  const failures: Finding[] = [];
  const needs = questions.filter(isListQuestion).map(({ finding, isWanted }): Need => {
    const question = questionId(finding);
    const address = stored.length ? remoteSource(finding.source)?.connection(setup)?.address : undefined;
    const failure = isAnswered(finding)
      ? undefined
      : stored.find((each) => each.question === question && each.address === address);
    if (failure) failures.push({ ...finding, outcome: failed(failure.problem) });
    const state = isAnswered(finding) ? 'cached' : problemOf(finding)?.kind === 'not-in-plan' ? 'unserved' : 'call';
    const { topic, source, further } = finding;
    return {
      question,
      topic,
      source,
      isFurther: further && true,
      state,
      isUsual: isWanted || undefined,
      hasFailed: failure && true,
    };
  });
  // The list says once that there is no key, and not in every row.
  const shown = findings.flatMap((each) => {
    if (problemOf(each)?.kind !== 'no-key') return each;
    const lastKnown = assessmentOf(each);
    return lastKnown ? { ...each, outcome: { ...NOT_ASKED, lastKnown } } : [];
  });
  return {
    key: keyOf(entry.indicator),
    row: { ...entry, isPending: pending && true },
    findings: shown.some((each) => each.outcome.state !== 'held' || assessmentOf(each)) ? shown : [],
    failures: failures.length ? failures : undefined,
    needs,
  };
}

const knowsSame = (a: Row, b: Row) =>
  isSameEvidence(a.evidence, b.evidence) && JSON.stringify(a.failures ?? []) === JSON.stringify(b.failures ?? []);

/** It also stores newer answers with the rows, so that they outlast the cache and the feeds. */
async function resolveBlock(id: string, block: number): Promise<RowStatus[]> {
  const [rows, setup] = await Promise.all([readBlock(id, block), currentSetup()]);
  const results = await resolve(
    rows.map(({ indicator }) => indicator),
    { evidence: rows.map(({ evidence = [], imported = [] }) => [...evidence, ...imported]) },
  );
  const changes = new Map<string, { read: Row; updated: Row }>();
  const statuses = rows.flatMap((read, at) => {
    const resolved = results[at];
    if (!resolved) return [];
    const updated = { ...read, evidence: resolved.evidence, failures: failuresAfter(read, resolved) };
    if (!knowsSame(read, updated)) changes.set(keyOf(read.indicator), { read, updated });
    return statusOf(updated, resolved, setup);
  });
  function update(row: Row): Row {
    const change = changes.get(keyOf(row.indicator));
    // A row that a run has answered meanwhile is newer than anything read here.
    return change && knowsSame(row, change.read)
      ? { ...row, evidence: change.updated.evidence, failures: change.updated.failures }
      : row;
  }
  if (changes.size) await editList(id, (edit) => changeRows(edit, update, [block])).catch(() => undefined);
  return statuses;
}

/** `digest` is that of the rows which the view has already. If they are still the same, none are sent. */
export async function rowsOfBlock(
  id: string,
  block: number,
  digest?: string,
): Promise<{ digest: string; rows?: RowStatus[] }> {
  const rows = await resolveBlock(id, block);
  const now = fingerprint(JSON.stringify(rows));
  return { digest: now, rows: now === digest ? undefined : rows };
}

export async function forEachRow(id: string, visit: (status: RowStatus) => void): Promise<void> {
  for (const block of (await readList(id))?.revisions.keys() ?? []) (await resolveBlock(id, block)).forEach(visit);
}

export async function updateLists(): Promise<void> {
  for (const { id } of await readLists()) await forEachRow(id, () => undefined);
}
