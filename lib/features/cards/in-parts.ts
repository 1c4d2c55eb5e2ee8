// Lets a card show each source's answer as it comes. The card gets what is there so far with a ticket, and asks again
// with that ticket. Nothing here is stored: after a stop of the worker, a ticket just gives what is known.
import { questionId, type Answer, type Finding } from '@/lib/intel/findings';

/** Answers that come within this time of each other are shown together. */
const GATHER_MS = 120;
const KEPT_MS = 30_000;

/** The findings of the questions that are being asked, or have been. */
export type Progress = ReadonlyMap<string, Finding>;

const waiting = new Map<string, () => Promise<Answer>>();

export function inParts(
  start: (onProgress: (finding: Finding) => void) => Promise<Answer>,
  soFar: (progress: Progress) => Promise<Answer>,
): Promise<Answer> {
  const [ticket, progress] = [crypto.randomUUID(), new Map<string, Finding>()];
  let tell: () => void;
  const nextChange = () => new Promise<void>((resolve) => (tell = resolve));
  let changed = nextChange();
  const whole = start((finding) => {
    progress.set(questionId(finding), finding);
    tell();
  });
  async function next(): Promise<Answer> {
    const gathered = changed.then(() => new Promise<void>((resolve) => setTimeout(resolve, GATHER_MS)));
    const answer = await Promise.race([whole, gathered]);
    if (answer) return answer;
    changed = nextChange();
    return { ...(await soFar(progress)), ticket };
  }
  waiting.set(ticket, next);
  const forget = () => setTimeout(() => waiting.delete(ticket), KEPT_MS);
  whole.then(forget, forget);
  return next();
}

export const nextPart = (ticket: string): Promise<Answer> | undefined => waiting.get(ticket)?.();
