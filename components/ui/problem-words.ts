import type { Problem } from '@/lib/intel/problem';
import { counted } from '@/lib/intel/counted';
import { joined } from './words';

/** What went wrong, with no full stop, and what to do next. */
type Words = [cause: string, advice?: string];

const isGatewayDown = (status: number) => status >= 500 || status === 408;

const QUOTA_WORDS = {
  daily: ['The key’s daily quota is spent', 'Try again tomorrow, or raise it in the service’s console.'],
  monthly: ['The key’s monthly quota is spent', 'Wait for next month, or raise it in the service’s console.'],
  total: ['The key’s total quota is spent', 'Add more in the service’s console.'],
  unnamed: ['A quota of the key is spent', 'See which in the service’s console.'],
} satisfies Record<string, Words>;

const FIXED_WORDS = {
  'no-key': ['IOC Loupe has no key yet, so nothing was sent', 'Add a key, or get the free lists, for verdicts.'],
  'against-policy': ['Your organisation’s policy forbids sending this, so it was not sent'],
  'daily-limit': [
    'Today’s limit of lookups is reached, so nothing was sent',
    'Try again tomorrow, or raise it in the settings.',
  ],
  'key-wrong': ['The service does not know this key', 'Paste it again in the settings.'],
  'key-expired': ['The key has expired', 'Renew it in the service’s console, or enter another in the settings.'],
  'key-disabled': ['The key is disabled', 'Turn it on in the service’s console, or enter another in the settings.'],
  'account-disabled': ['This key’s account is not active', 'Ask its owner or the service’s support.'],
  'wrong-method': [
    'The service refused the request method',
    'Check the address in the settings, and any gateway between.',
  ],
  'server-fault': ['The service has an internal error', 'Try again in a moment.'],
  'url-unreachable': ['The service could not fetch this URL', 'It may be down or closed to scanners; try again later.'],
  offline: ['The service cannot be reached', 'Check your connection, and the address in the settings.'],
  timeout: ['The service took too long to answer', 'Try again.'],
  redirected: [
    'The address redirects elsewhere, and the key is never forwarded',
    'Check it in the settings, or sign in to your proxy.',
  ],
  unreadable: ['The service’s reply cannot be read', 'Try again, or look it up in the service’s portal.'],
  'too-large': ['The service’s reply is too large to read', 'Look it up in the service’s portal.'],
  'analysis-overdue': ['The analysis did not finish in 15 minutes', 'Try again later.'],
  cancelled: ['It was stopped before anything was sent'],
  'connection-changed': ['The address or key changed during this lookup', 'Try again.'],
} satisfies Record<string, Words>;

/** Something on the way answered in the service's place. Its status tells whether the address may be at fault. */
function gatewayWords(status: number): Words {
  if (isGatewayDown(status))
    return [
      `The service, or a gateway in front of it, is down or overloaded (HTTP ${status})`,
      'Try again in a moment.',
    ];
  if (status === 407) return ['Your proxy asks you to sign in (HTTP 407)', 'Sign in to it, then try again.'];
  if (status === 413) return ['A gateway refused the request as too large (HTTP 413)', 'Ask its administrator.'];
  const advice = status === 401 || status === 403 ? 'Sign in to it or ask its administrator, and check' : 'Check';
  return [
    `Something other than the service answered (HTTP ${status}), perhaps a proxy or a sign-in page`,
    `${advice} the address in the settings.`,
  ];
}

function wordsFor(problem: Problem): Words {
  if (problem.words) return [...problem.words];
  switch (problem.kind) {
    case 'address-not-bound':
      return [
        joined(['The key is not bound to your address', problem.address], ', '),
        'Add it to the key in the service’s console.',
      ];
    case 'quota':
      return QUOTA_WORDS[problem.period ?? 'unnamed'];
    case 'rate-limit': {
      const wait = problem.retryAfterSeconds ? counted(problem.retryAfterSeconds, 'second') : 'a moment';
      return ['The service’s rate limit was reached', `Try again in ${wait}.`];
    }
    case 'not-in-plan':
      return [
        `Your plan does not include ${problem.feature ?? 'this'}`,
        'Upgrade it, or enter another key in the settings.',
      ];
    case 'forbidden':
      return [`The key may not see this (“${problem.message}”)`, 'Check its rights in the service’s console.'];
    case 'rejected':
      return [`The service rejected the request (“${problem.message}”)`, 'Check the value.'];
    case 'not-the-service':
      return gatewayWords(problem.status);
    default:
      // A stored problem may be of a kind that this version does not know.
      return FIXED_WORDS[problem.kind] ?? ['The lookup failed'];
  }
}

export const problemCause = (problem: Problem): string => wordsFor(problem)[0];

export function problemWords(problem: Problem): string {
  const [cause, advice] = wordsFor(problem);
  return joined([`${cause}.`, advice], ' ');
}

const MENDED_IN_SETTINGS = new Set<Problem['kind']>([
  'key-wrong',
  'daily-limit',
  'key-expired',
  'key-disabled',
  'not-in-plan',
  'wrong-method',
  'offline',
  'redirected',
]);

export const pointsToSettings = (problem: Problem): boolean =>
  problem.kind === 'not-the-service' ? !isGatewayDown(problem.status) : MENDED_IN_SETTINGS.has(problem.kind);
