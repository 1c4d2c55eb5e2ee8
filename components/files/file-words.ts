// What a file's entry says of its state.
import { cautionFor, type FileStatus, type UploadFailure } from '@/lib/features/files/file';
import { problemWords } from '@/components/ui/problem-words';
import { ago } from '@/components/ui/words';
import { mainFindings } from '@/components/card/findings';
import { assessmentOf, reportOf } from '@/lib/intel/findings';

const COPY_WORDS: Partial<Record<FileStatus['copy'], string>> = {
  empty: 'It is empty, so there is nothing to upload.',
  'too-large': 'It is over the service’s limit of 100 MB, so it cannot be uploaded.',
  'no-room':
    'No copy could be kept for uploading: the disk seems to be full. Free some space, then choose the file again.',
  expired: 'Our copy was deleted after a day. Choose the file again to upload it.',
};

const LIMIT_WORDS = {
  rate: 'the rate limit',
  daily: 'the daily quota',
  monthly: 'the monthly quota',
  total: 'the total quota',
  unnamed: 'a quota',
};

const CAUTION_WORDS = {
  message:
    'This is an e-mail. The whole message would be sent, with its addresses, text and attachments. To send less, save the attachment and drop that.',
  unlisted: 'The service does not list this type of file, so the analysis may find little.',
};

const MAY_HAVE_ARRIVED = 'The file may still have arrived. “Check again” finds out without sending it.';

function failureWords(failure: UploadFailure): string {
  switch (failure.kind) {
    case 'interrupted':
      return `The upload was interrupted, perhaps because the browser closed. ${MAY_HAVE_ARRIVED}`;
    case 'offline':
      return `The connection to the service failed or was dropped. ${MAY_HAVE_ARRIVED}`;
    case 'timeout':
      return `The upload made no progress for minutes and was stopped. ${MAY_HAVE_ARRIVED}`;
    case 'other-hash':
      return 'The service reports a different SHA-256 from ours, so what it received is not this file. A proxy may have changed it.';
    case 'redirected':
      return 'The upload was redirected to another address, so it does not count. Check the address in the settings, or sign in to your proxy.';
    case 'not-the-service':
    case 'server-fault':
    case 'unreadable':
      return `${problemWords(failure)} ${MAY_HAVE_ARRIVED}`;
    default:
      return problemWords(failure);
  }
}

export function stateWords({ stage }: FileStatus, share?: number): string | undefined {
  const percent = share === undefined ? '' : ` ${Math.floor(share * 100)}%`;
  const words = {
    receiving: 'Reading…',
    hashing: `Hashing${percent}`,
    checking: 'Looking it up…',
    queued: 'Waiting its turn',
    uploading: share === 1 ? 'Waiting for the service' : `Uploading${percent}`,
    failed: 'Upload failed',
    stalled: 'No verdict yet',
    cancelled: 'Cancelled',
    unread: 'Could not be read',
    waiting: undefined,
    analysing: undefined,
    done: undefined,
  };
  return words[stage.name];
}

/** What the service knows of the file. */
export function serviceState({ findings }: FileStatus): 'known' | 'analysing' | 'no-report' | undefined {
  const remote = mainFindings(findings);
  if (remote.some(({ outcome }) => outcome.state === 'analysing')) return 'analysing';
  if (remote.some(reportOf)) return 'known';
  return remote.some(assessmentOf) ? 'no-report' : undefined;
}

function stageSentence(file: FileStatus): string | undefined {
  const { stage, problem } = file;
  switch (stage.name) {
    case 'unread':
      return 'It may be a folder, or was moved or changed, or the browser closed while it was read. Choose it again.';
    case 'waiting':
      if (problem) return problemWords(problem);
      if (serviceState(file) === 'analysing') return 'The service has this file already, and is analysing it.';
      return serviceState(file) === 'no-report'
        ? 'The service has no report on this file. That does not mean it is safe.'
        : undefined;
    case 'failed':
      return failureWords(stage.failure);
    case 'analysing':
      return 'Uploaded. You get a notification with the verdict. Loupe waits up to 30 minutes for it.';
    case 'stalled':
      return stage.problem
        ? `Uploaded, but the verdict could not be fetched. ${problemWords(stage.problem)}`
        : 'Uploaded, but there was no verdict after 30 minutes.';
    case 'cancelled':
      return stage.wasSending
        ? 'Our copy is deleted. The part that was already sent cannot be taken back.'
        : 'Our copy is deleted.';
    default:
      return undefined;
  }
}

/** These stages would not show by themselves that the file may have left this machine. */
function earlierUploadSentence(file: FileStatus): string | undefined {
  const { stage, firstUpload } = file;
  const isSilent = stage.name === 'waiting' || (stage.name === 'cancelled' && !stage.wasSending);
  if (!isSilent || typeof firstUpload !== 'number') return undefined;
  const started = `An upload of this file was started ${ago(firstUpload)}`;
  return serviceState(file) === 'known' || serviceState(file) === 'analysing'
    ? `${started}, and the service has the file. Treat it as sent.`
    : `${started}. Some or all of it may have reached the service.`;
}

export const sentencesOf = (file: FileStatus): string[] =>
  [
    stageSentence(file),
    earlierUploadSentence(file),
    file.stage.name === 'unread' ? undefined : COPY_WORDS[file.copy],
  ].filter((each) => each !== undefined);

export const partialWords = ({ partial }: FileStatus): string | undefined =>
  partial && `Partial analysis: ${LIMIT_WORDS[partial]} was reached, so the service did not run all of it.`;

export function cautionWords(name: string): string | undefined {
  const caution = cautionFor(name);
  return caution && CAUTION_WORDS[caution];
}
