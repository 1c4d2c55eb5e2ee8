import { problemWords } from '@/components/ui/problem-words';
import { size } from '@/components/ui/words';
import { LARGEST_LIST_BYTES, LARGEST_UNPACKED_BYTES, type PackageFault } from '@/lib/sources/feeds/contents';
import type { Failure } from '@/lib/sources/feeds/state';

const FAULT_WORDS: Record<PackageFault, string> = {
  empty: 'The file is empty.',
  'bad-zip': 'The ZIP is damaged, cut short or encrypted.',
  'bad-json': 'The JSON is damaged or cut short.',
  'not-stix': 'The ZIP holds no STIX bundle, and is not one list.',
  'web-page': 'This is a web page, not a list. It may be a sign-in page, or a page about the list.',
  'not-a-list': 'This is not a list that Loupe can read.',
  'cut-short': 'The list seems to be cut short: it stops in the middle of a line, or lacks its usual last line.',
  'list-too-large': `The list is larger than ${size(LARGEST_LIST_BYTES)}.`,
  'only-patterns': 'The list holds only patterns, which are not read.',
  'no-collection':
    'This TAXII address has no collection that you may read, or more than 20. Give the address of one collection.',
  'too-large': `It is larger than ${size(LARGEST_UNPACKED_BYTES)} when unpacked. Split it.`,
};

function refusalWords(status: number): string {
  if (status === 401 || status === 403)
    return `The server refused (HTTP ${status}). Subscribe to the same address again, with the right password or token.`;
  return status >= 500
    ? `The server is down or overloaded (HTTP ${status}).`
    : `The server has no list at this address (HTTP ${status}).`;
}

export function failureWords(failure: Failure): string {
  switch (failure.kind) {
    case 'bad-package':
      return `${FAULT_WORDS[failure.fault]} None of it was applied.`;
    case 'bad-notes':
      return `${failure.message} None of it was applied.`;
    case 'refused':
      return refusalWords(failure.status);
    case 'not-published':
      return 'A package is not published yet. It will be asked for again.';
    case 'no-room':
      return 'The disk is full, so the package was not applied. Free some space, or keep entries for fewer days.';
    case 'interrupted':
      return 'The package could not be stored or fully read, so none of it was applied.';
    case 'damaged':
      return 'They were damaged, and have been deleted. A feed downloads again by itself. A file must be imported again.';
    case 'not-in-plan':
    case 'forbidden':
      return 'Your key has no subscription to this feed. Ask the service for one, or enter a feed token below.';
    case 'no-key':
      return 'Syncing needs the service’s address and a key or a token. Enter them in the settings.';
    case 'offline':
    case 'timeout':
      return 'The service could not be reached, or the download was interrupted. The earlier entries are kept.';
    case 'too-large':
      return 'The package is over 1 GB, so it was not downloaded.';
    default:
      return problemWords(failure);
  }
}

/** A list comes from its own publisher, and not from the service. */
export function listFailureWords(failure: Failure): string {
  if (failure.kind === 'offline' || failure.kind === 'timeout')
    return 'The server could not be reached, or the download was interrupted.';
  if (failure.kind === 'rate-limit') return 'The server has asked Loupe to wait.';
  if (failure.kind === 'redirected')
    return 'The address redirects, and a password or key is never forwarded. Use the final https:// address.';
  return failureWords(failure);
}
