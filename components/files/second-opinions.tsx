// What the further sources say of a file's hash, and the way to ask them.
import { useState } from 'preact/hooks';
import { SourceLines } from '@/components/card/sources';
import { Failure } from '@/components/ui/failure';
import { problemWords } from '@/components/ui/problem-words';
import { useAttempt } from '@/components/ui/use-reply';
import type { FileStatus } from '@/lib/features/files/file';
import { assessmentOf, problemOf } from '@/lib/intel/findings';
import { send } from '@/lib/platform/messages/send';

export function SecondOpinions({ file: { findings, offers = [] }, sha256 }: { file: FileStatus; sha256: string }) {
  const [isBusy, setBusy] = useState(false);
  const { error, attempt } = useAttempt();
  const answered = findings.filter((finding) => finding.further && assessmentOf(finding));
  async function ask(sources: string[]): Promise<void> {
    setBusy(true);
    const indicator = { type: 'sha256', value: sha256 } as const;
    const answer = await send({ type: 'look-up', indicator, action: 'click', sources }).finally(() => setBusy(false));
    const failures = answer.findings.flatMap((finding) => {
      const problem = sources.includes(finding.source) && problemOf(finding);
      return problem ? `${finding.sourceName}: ${problemWords(problem)}` : [];
    });
    if (failures.length) throw new Error(failures.join(' '));
  }
  if (!answered.length && !offers.length) return null;
  return (
    <>
      <dl class="rows sources">
        <SourceLines findings={answered} offers={offers} isBusy={isBusy} onAsk={(ids) => attempt(() => ask(ids))} />
      </dl>
      <Failure error={error} />
    </>
  );
}
