import { problemWords } from '@/components/ui/problem-words';
import { size } from '@/components/ui/words';
import { LARGEST_UNPACKED_BYTES, type PackageFault } from '@/lib/sources/feeds/contents';
import type { Failure } from '@/lib/sources/feeds/state';

const FAULT_WORDS: Record<PackageFault, string> = {
  empty: 'The package is empty.',
  'bad-zip': 'The ZIP is damaged, cut short or encrypted.',
  'bad-json': 'The JSON is damaged or cut short.',
  'not-stix': 'This is not a STIX bundle or a ZIP of bundles. Put a plain list of indicators into Lists.',
  'too-large': `It is larger than ${size(LARGEST_UNPACKED_BYTES)} when unpacked. Split it.`,
};

export function failureWords(failure: Failure): string {
  switch (failure.kind) {
    case 'bad-package':
      return `${FAULT_WORDS[failure.fault]} None of it was applied.`;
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
