import type { Indicator } from '@/lib/finder';
import { isHash } from '@/lib/intel/indicator';
import { ABUSE_CH, ABUSE_CH_OFFER } from '@/lib/sources/kit/abuse-ch';
import { furtherSource, type Request } from '@/lib/sources/kit/further-source';
import { aboutUrl, aboutValue, withoutFragment } from '@/lib/sources/kit/parts';
import { read } from './reply';

function request(subject: Indicator): Request {
  const kind = isHash(subject) ? 'payload' : subject.type === 'url' ? 'url' : 'host';
  const what = withoutFragment(subject);
  const form = { [isHash(subject) ? `${subject.type}_hash` : kind]: what };
  return { endpoint: 'urlhaus', what, discloses: [subject], method: 'POST', path: `/${kind}/`, form };
}

export const urlhaus = furtherSource({
  ...ABUSE_CH,
  id: 'urlhaus',
  name: 'URLhaus',
  offer: {
    ...ABUSE_CH_OFFER,
    address: 'https://urlhaus-api.abuse.ch/v1',
    told: 'It is told hosts and hashes, and a whole URL only from the scan page.',
  },
  questions: (indicator) => [
    ...aboutUrl(indicator, 'url-scan'),
    ...aboutValue(indicator, 'ipv4', 'domain', 'md5', 'sha256'),
  ],
  request,
  read,
});
