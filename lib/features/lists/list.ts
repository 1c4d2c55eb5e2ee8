// A list of indicators, what is known of each, and how far its checking has come.
import { z } from 'zod';
import { mailSummarySchema } from '@/lib/features/documents/mail/summary';
import { evidenceListSchema, indicatorSchema, problemSchema } from '@/lib/intel/schemas';

export const choiceSchema = z.object({
  mode: z.enum(['lookup', 'compromise']),
  scans: z.boolean(),
  evenIfListed: z.boolean().optional(),
  onlyFailed: z.boolean().optional(),
  /** The sources to ask. Without it, those that a hover asks. */
  sources: z.array(z.string()).optional(),
});
export type Choice = z.output<typeof choiceSchema>;

export const rowSchema = z.object({
  indicator: indicatorSchema,
  count: z.number(),
  sources: z.array(z.string()),
  isLinkOnly: z.boolean().optional(),
  wasWithheld: z.boolean().optional(),
  note: z.string().optional(),
  link: z.string().optional(),
  imported: evidenceListSchema.optional(),
  /** The list's own copy of each answer, which outlasts the cache and the feeds. */
  evidence: evidenceListSchema.optional(),
  /** The questions, by id, that a run asked in vain of the service at `address`. */
  failures: z
    .array(z.object({ question: z.string(), address: z.string(), problem: problemSchema }))
    .optional()
    .catch(undefined),
  /** The questions of the present run, by id, that this row still waits for. */
  pending: z.array(z.string()).optional().catch(undefined),
});
export type Row = z.output<typeof rowSchema>;

/** One source's share of a run. Each has a job of its own, so none waits for another. */
const laneSchema = z.object({
  state: z.enum(['running', 'paused', 'done']),
  /** The source's connection when the user agreed to the run. */
  connectionId: z.string(),
  total: z.number(),
  done: z.number(),
  /** The wait between calls since a rate limit. */
  gapMs: z.number(),
  /** Why it is paused, or why it waits and until when. */
  problem: problemSchema.optional(),
  waitsUntil: z.number().optional(),
});
export type Lane = z.output<typeof laneSchema>;

const runSchema = z.object({
  state: z.enum(['running', 'paused', 'done', 'cancelled']),
  id: z.string(),
  total: z.number(),
  done: z.number(),
  lanes: z.record(z.string(), laneSchema),
});
export type Run = z.output<typeof runSchema>;

export const listSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** A draft was never checked or named. It takes more text and files, and is deleted a day after its last change. */
  isDraft: z.boolean(),
  /** The user has written a note in it or added rows to it, so it is not deleted even if it is a draft. */
  isKept: z.boolean().optional(),
  createdAt: z.number(),
  /** When the user last changed a tick, a note or the input. */
  changedAt: z.number().optional(),
  /** Its first values, shown beside its name. It is the empty string if the list holds nothing at all. */
  sample: z.string().optional(),
  size: z.number(),
  remarks: z.array(z.string()).catch([]),
  mails: z.array(mailSummarySchema).optional().catch(undefined),
  decoded: z
    .array(z.object({ source: z.string(), encoding: z.string(), text: z.string(), values: z.array(z.string()) }))
    .optional()
    .catch(undefined),
  /** One for each block of rows. It changes with the block, so that a view reads only what is new. */
  revisions: z.array(z.number()),
  /** Its rows' notes are also stored apart, for cards. A list from before that gets this at the next lookup. */
  hasNoteIndex: z.boolean().optional(),
  ticksRevision: z.number().optional(),
  run: runSchema.optional().catch(undefined),
});
export type List = z.output<typeof listSchema>;

/** The rows whose tick the user has set, by key. */
export type Ticks = ReadonlyMap<string, boolean>;

export const LIST_DELETED = 'This list has been deleted.';

export const isUnderWay = ({ run }: List): boolean => run?.state === 'running' || run?.state === 'paused';

/** A question's id begins with its source. */
export const sourceOf = (question: string): string => question.slice(0, question.indexOf(' '));

/** Works out a run's state and counts again, after a change to its lanes. */
export function sumUp(run: Run): void {
  const lanes = Object.values(run.lanes);
  run.total = lanes.reduce((sum, { total }) => sum + total, 0);
  run.done = lanes.reduce((sum, { done }) => sum + done, 0);
  const open = (['running', 'paused'] as const).find((state) => lanes.some((lane) => lane.state === state));
  if (run.state !== 'cancelled') run.state = open ?? 'done';
}
