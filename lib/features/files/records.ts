// A file's record is its stored job. Every change names the stages that it may follow, so that a step which ends
// after the user has cancelled changes nothing.
import type { FileRecord, Stage } from './file';
import { changeJob, storedJobs, type FileJob } from '@/lib/platform/jobs/runner';
import { announce } from '@/lib/platform/messages/notices';

const DAY_MS = 86_400_000;
const LISTED_DAYS = 30;

export const copyExpiresAt = ({ addedAt }: FileRecord): number => addedAt + DAY_MS;
export const recordExpiresAt = ({ addedAt }: FileRecord): number => addedAt + LISTED_DAYS * DAY_MS;

export const fileJobs = async (): Promise<FileJob[]> =>
  (await storedJobs(false)).filter((job) => job.kind === 'file').toSorted((a, b) => b.addedAt - a.addedAt);

/** Without `inMs` the job rests, until its copy or the record itself is due to be deleted. */
export async function move(
  id: string,
  from: Stage['name'][],
  changes: Partial<FileJob>,
  inMs?: number,
): Promise<FileJob | undefined> {
  const moved = await changeJob(id, (job) => {
    if (job.kind !== 'file' || !from.includes(job.stage.name)) return undefined;
    const next = { ...job, ...changes };
    const restsUntil = next.copy === 'held' ? copyExpiresAt(next) : recordExpiresAt(next);
    return { ...next, dueAt: inMs === undefined ? restsUntil : Date.now() + inMs };
  });
  if (moved && Object.keys(changes).length) announce('files');
  return moved;
}
