// The full report, read from the raw replies that the card's lookup has left in the cache.
import type { Indicator } from '@/lib/finder';
import { reportOf, type Finding, type Question } from '@/lib/intel/findings';
import { guard } from '@/lib/intel/guard';
import { withSafeLinks, type FullReport, type ReportPart } from '@/lib/intel/report';
import { readCache, readRaw } from '@/lib/lookup/cache';
import { evidenceId } from '@/lib/lookup/evidence';
import { sectionsWithMeanings } from '@/lib/lookup/label-meanings';
import { resolveOne } from '@/lib/lookup/resolve';
import { currentSetup } from '@/lib/platform/settings/setup';
import { remoteSource } from '@/lib/sources/registry';

async function cachedReply(question: Question) {
  const source = remoteSource(question.source);
  const id = evidenceId({ ...question, address: source?.connection(await currentSetup())?.address });
  const answer = (await readCache([question.subject], false))(question.subject).find((each) => evidenceId(each) === id);
  return { source, answer, raw: answer && (await readRaw(answer)) };
}

export const rawReply = async (question: Question): Promise<string | undefined> => (await cachedReply(question)).raw;

async function partOf({ source, topic, subject, relation, variant }: Finding): Promise<ReportPart> {
  const question = { source, topic, subject, relation, variant };
  const [cached, { settings }] = await Promise.all([cachedReply(question), currentSetup()]);
  const report = cached.answer && cached.raw !== undefined && cached.source?.report?.(cached.answer, cached.raw);
  if (!report) return { question };
  // The source's own pages may be on an internal host.
  const isItsOwn = (href: string) => href.startsWith(`${cached.answer?.address}/`);
  const sections = withSafeLinks(
    report.sections,
    (href) => isItsOwn(href) || !guard({ type: 'url', value: href }, settings),
  );
  return { question, report: { ...report, sections: sectionsWithMeanings(source, sections) } };
}

/** `run` is the sandbox that the user chose. `spends` is that choice, or the click on "Show open ports". */
export async function fullReportOf(
  indicator: Indicator,
  { run, spends }: { run?: string; spends?: boolean },
): Promise<FullReport> {
  const isExtra = ({ topic, variant }: Question) => (run ? variant === run : topic === 'ports');
  const wanted = { run, topics: ['ports'] } as const;
  const known = (await resolveOne(indicator, wanted)).findings.find(isExtra);
  // An answer can outlast the raw reply that it came with.
  const again = Boolean(spends && known && reportOf(known) && (await rawReply(known)) === undefined);
  const { findings } = await resolveOne(indicator, {
    ...wanted,
    ask: spends ? { cause: 'click', again, only: isExtra } : undefined,
  });

  const reported = findings.filter((finding) => reportOf(finding) && remoteSource(finding.source)?.report);
  const extra = findings.find(isExtra);
  const usual = await Promise.all(
    reported
      .filter(({ topic }) => topic !== 'ports' && topic !== 'sandbox-run')
      .toSorted((a, b) => Number(a.relation === 'host') - Number(b.relation === 'host'))
      .map(partOf),
  );
  const main = reported.find(({ topic, source }) => topic === 'reputation' && source === (extra?.source ?? source));
  // An older report on an address lists its open ports itself.
  const isInMain = extra && main && reportOf(extra)?.checkedAt === reportOf(main)?.checkedAt && !run;
  const extraPart = extra && reportOf(extra) && !isInMain ? await partOf(extra) : undefined;
  const all = usual.find(({ report }) => report?.runs)?.report?.runs;
  return {
    parts: [
      ...usual.filter(({ question }) => !run || question.source !== extra?.source),
      ...(extraPart && (run || extraPart.report) ? [extraPart] : []),
    ],
    runs: all && { usual: main && reportOf(main)?.facts.sandbox?.id, all },
    offersPorts: extra?.topic === 'ports' && main !== undefined && !isInMain && !extraPart?.report,
    extra: run || spends ? extra : undefined,
  };
}
