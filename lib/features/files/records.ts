// How a file moves from stage to stage, and when its job is next due.
import { z } from 'zod';
import { DAY_MS, HOUR_MS } from '@/lib/intel/durations';
import { startJob } from '@/lib/platform/jobs/runner';
import { announce } from '@/lib/platform/messages/notices';
import type { FileRecord, Stage } from './file';
import { changeFile } from './store';

const LISTED_DAYS = 30;
/** The file itself follows its announcement at once, or not at all. */
const ARRIVES_WITHIN_MS = 15_000;
const UPLOAD_CHECK_MS = 3000;
/** The analysis has a job of its own. This only starts that again if it was lost. */
const ANALYSIS_CHECK_MS = HOUR_MS;

/** The job's state is the stage that it last saw. */
export const FILE_JOB = { name: 'file', state: z.string() };

export const copyExpiresAt = ({ addedAt }: FileRecord): number => addedAt + DAY_MS;
export const recordExpiresAt = ({ addedAt }: FileRecord): number => addedAt + LISTED_DAYS * DAY_MS;

export function nextStepAt(file: FileRecord): number {
  switch (file.stage.name) {
    case 'receiving':
      return Date.now() + ARRIVES_WITHIN_MS;
    case 'hashing':
    case 'checking':
      return Date.now();
    case 'queued':
    case 'uploading':
      return Date.now() + UPLOAD_CHECK_MS;
    case 'analysing':
      return Date.now() + ANALYSIS_CHECK_MS;
    default:
      return file.copy === 'held' ? copyExpiresAt(file) : recordExpiresAt(file);
  }
}

/** Every change names the stages that it may follow, so that a step which ends after the user has cancelled changes nothing. */
export async function move(
  id: string,
  from: Stage['name'][],
  changes: Partial<FileRecord>,
): Promise<FileRecord | undefined> {
  const moved = await changeFile(id, (file) => (from.includes(file.stage.name) ? { ...file, ...changes } : undefined));
  if (moved) announce('files');
  return moved;
}

/** After a change from outside the file's own job. */
export async function wake(file: FileRecord | undefined, at = Date.now()): Promise<void> {
  if (file) await startJob(FILE_JOB, { id: file.id, state: file.stage.name, at });
}
