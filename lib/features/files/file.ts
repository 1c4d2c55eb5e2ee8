// A file that the user has handed over, from its hashes to its verdict.
import type { Hit } from '@/lib/platform/settings/feeds';
import type { Outcome } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';

export const LARGEST_UPLOAD = 100 * 1024 * 1024;
export const RUN_SECONDS = { least: 60, most: 300 };

export type Hashes = { md5: string; sha1: string; sha256: string };

/** What the user has agreed to. No `sandbox` leaves the choice to the service. */
export type RunChoice = { sandbox?: string; runSeconds: number };
export type Consent = RunChoice & { connectionId: string };

export type UploadFailure = Problem | { kind: 'interrupted' | 'other-hash' };

export type Stage =
  | { name: 'receiving' | 'hashing' | 'checking' }
  /** It was gone, or could not be read, before its hashes were known. */
  | { name: 'unread' }
  | { name: 'waiting' }
  | { name: 'queued' | 'uploading'; consent: Consent }
  | { name: 'failed'; failure: UploadFailure }
  | { name: 'analysing'; consent: Consent; since: number; polls: number }
  | { name: 'stalled'; consent: Consent; problem?: Problem }
  | { name: 'done' }
  | { name: 'cancelled'; wasSending: boolean };

export type FileRecord = {
  id: string;
  name: string;
  size: number;
  addedAt: number;
  stage: Stage;
  /** Whether we hold a copy to send, and if not, why. */
  copy: 'held' | 'empty' | 'too-large' | 'no-room' | 'expired' | 'deleted';
  hashes?: Hashes;
  /** What the service last said of the hash. */
  outcome?: Outcome;
  /** What the feeds say of any of its hashes. It is never stored. */
  hits?: Hit[];
  /** What the user last chose for an upload. It is offered again for the next. */
  runChoice?: RunChoice;
  /** When an upload of these bytes was first started, from this entry or another. It is missing where that is not known. */
  firstUpload?: number | 'never';
  permalink?: string;
  /** The limit that cut the analysis short. */
  partial?: 'rate' | 'daily' | 'monthly' | 'total' | 'unnamed';
};

export type Uploaded =
  | ({ state: 'accepted'; sha256?: string } & Pick<FileRecord, 'permalink' | 'partial'>)
  | { state: 'failed'; failure: UploadFailure };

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
