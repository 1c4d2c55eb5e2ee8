// A file that the user has handed over, from its hashes to its verdict.
import { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import type { Finding, SourceName } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import { evidenceListSchema, problemSchema } from '@/lib/intel/schemas';

export const LARGEST_UPLOAD = 100 * 1024 * 1024;
export const RUN_SECONDS = { least: 60, most: 300 };

const hashesSchema = z.object({ md5: z.string(), sha1: z.string(), sha256: z.string() });
export type Hashes = z.output<typeof hashesSchema>;

export const hashIndicators = (hashes: Hashes): Indicator[] =>
  (['sha256', 'sha1', 'md5'] as const).map((type) => ({ type, value: hashes[type] }));

/** What the user has agreed to. No `sandbox` leaves the choice to the service. */
const runChoiceSchema = z.object({ sandbox: z.string().optional(), runSeconds: z.number() });
const consent = runChoiceSchema.extend({ connectionId: z.string() });
export type RunChoice = z.output<typeof runChoiceSchema>;
export type Consent = z.output<typeof consent>;

export type UploadFailure = Problem | { kind: 'interrupted' } | { kind: 'other-hash' };
const failure: z.ZodType<UploadFailure> = problemSchema;

const stageSchema = z.discriminatedUnion('name', [
  /** `unread` is a file that was gone, or could not be read, before its hashes were known. */
  z.object({ name: z.enum(['receiving', 'hashing', 'checking', 'unread', 'waiting', 'done']) }),
  z.object({ name: z.enum(['queued', 'uploading']), consent }),
  z.object({ name: z.literal('failed'), failure }),
  z.object({ name: z.literal('analysing'), consent, since: z.number() }),
  z.object({ name: z.literal('stalled'), consent, problem: problemSchema.optional() }),
  z.object({ name: z.literal('cancelled'), wasSending: z.boolean() }),
]);
export type Stage = z.output<typeof stageSchema>;

export const fileSchema = z.object({
  id: z.string(),
  name: z.string(),
  size: z.number(),
  addedAt: z.number(),
  stage: stageSchema,
  /** Whether we hold a copy to send, and if not, why. */
  copy: z.enum(['held', 'empty', 'too-large', 'no-room', 'expired', 'deleted']),
  hashes: hashesSchema.optional(),
  /** The answers about its hashes, which outlast the cache. */
  evidence: evidenceListSchema,
  /** Why the last lookup of its hash brought no answer. */
  problem: problemSchema.optional(),
  /** What the user last chose for an upload. It is offered again for the next. */
  runChoice: runChoiceSchema.optional(),
  /** When an upload of these bytes was first started, from this entry or another. It is missing where that is not known. */
  firstUpload: z.union([z.number(), z.literal('never')]).optional(),
  /** The upload's line in the log. */
  logKey: z.tuple([z.number(), z.number()]).optional(),
  permalink: z.string().optional(),
  /** The limit that cut the analysis short. */
  partial: z.enum(['rate', 'daily', 'monthly', 'total', 'unnamed']).optional(),
});
export type FileRecord = z.output<typeof fileSchema>;

/** A file as a screen shows it. `problem` is there only while no newer answer is. */
export type FileStatus = Omit<FileRecord, 'evidence'> & { findings: Finding[]; offers?: SourceName[] };

export type Uploaded =
  | ({ state: 'accepted'; sha256?: string } & Pick<FileRecord, 'permalink' | 'partial'>)
  | { state: 'failed'; problem: UploadFailure };

/** Judged by the name alone: the file is never opened. */
const LISTED_TYPES = new Set(
  `exe dll com scr sys cpl ocx efi msi msp swf jar lnk elf so bin pdf htm html xhtml mht mhtml hta
  doc docx docm dot dotx dotm rtf xls xlsx xlsm xlsb xlt xltm xla xlam xll ppt pptx pptm pps ppsx ppsm pot potm one pub
  js jse vbs vbe wsf ps1 psm1 bat cmd sh py pl rb php asp aspx jsp
  zip rar 7z tar gz tgz bz2 xz cab iso arj ace lzh`.split(/\s+/),
);

export function cautionFor(name: string): 'message' | 'unlisted' | undefined {
  const [, ending = ''] = /\.(\w+)[\s.]*$/.exec(name.toLowerCase()) ?? [];
  if (ending === 'eml' || ending === 'msg') return 'message';
  return LISTED_TYPES.has(ending) ? undefined : 'unlisted';
}

/** Shows the characters that make `exe.pdf` of `fdp.exe`, or hide a part of a name, instead of obeying them. */
export const visibleName = (name: string): string =>
  name.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (hidden) => `[U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}]`,
  );
