// What is known of each file. It comes from `resolve`, as for any other value.
import { assessmentOf, problemOf, type Finding } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';
import { isSameEvidence } from '@/lib/lookup/evidence';
import { offersIn } from '@/lib/lookup/known';
import { withMeanings } from '@/lib/lookup/label-meanings';
import { resolve } from '@/lib/lookup/resolve';
import { jobsOf } from '@/lib/platform/jobs/runner';
import { hashIndicators, type FileRecord, type FileStatus } from './file';
import { FILE_JOB } from './records';
import { changeFile, readFiles } from './store';

/** Two files can share an MD5 or a SHA-1, so an answer about one of those adds only a threat that is not shown yet. */
function combined([main = [], ...others]: Finding[][]): Finding[] {
  const sameAnswer = (finding: Finding) => `${finding.source} ${finding.variant} ${assessmentOf(finding)?.checkedAt}`;
  const shown = new Set(main.map(sameAnswer));
  return [
    ...main,
    ...others
      .flat()
      .filter(
        (each) => isThreat(assessmentOf(each)?.verdict) && !shown.has(sameAnswer(each)) && shown.add(sameAnswer(each)),
      ),
  ];
}

/** It also stores newer answers with each file, so that they outlast the cache. */
export async function statusesOf(files: readonly FileRecord[]): Promise<FileStatus[]> {
  // Every empty file has the same hash, so an answer would say nothing of this one.
  const values = files.flatMap((file) =>
    (file.hashes && file.size ? hashIndicators(file.hashes) : []).map((indicator) => ({ file, indicator })),
  );
  const evidence = values.map(({ file, indicator }) =>
    file.evidence.filter(({ subject }) => subject.value === indicator.value),
  );
  const results = await resolve(
    values.map(({ indicator }) => indicator),
    { evidence, anyAddress: true },
  );
  const byFile = Map.groupBy(results, (_, at) => values[at]?.file);
  return Promise.all(
    files.map(async (file) => {
      const { evidence: stored, ...rest } = file;
      const own = byFile.get(file) ?? [];
      const findings = combined(own.map((each) => each.findings));
      const main = findings.find(({ topic }) => topic === 'reputation');
      const latest = own.flatMap((each) => each.evidence);
      const isAnswered = main?.outcome.state === 'assessed' && !isSameEvidence(latest, stored);
      const problem = isAnswered ? undefined : ((main && problemOf(main)) ?? file.problem);
      if (!isSameEvidence(latest, stored))
        await changeFile(file.id, (now) => ({
          ...now,
          evidence: latest,
          problem: isAnswered ? undefined : now.problem,
        })).catch(() => undefined);
      return {
        ...rest,
        findings: withMeanings(findings),
        offers: offersIn(own[0]?.questions ?? [], ({ finding }) => !assessmentOf(finding)),
        problem: main?.outcome.state === 'analysing' ? undefined : problem,
      };
    }),
  );
}

/** The newest first. */
export async function listFiles(): Promise<FileStatus[]> {
  // The files of format version 1 are stored with the jobs until those have been read.
  await jobsOf(FILE_JOB);
  return statusesOf(await readFiles());
}
