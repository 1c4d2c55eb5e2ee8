import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { urlSecrets, withoutSecret } from '@/lib/intel/url-secrets';

const secretsOf = (rest) => urlSecrets(`https://example.net${rest}`, (text) => text.includes('10.0.0.1'));

test.each([
  ['/?to=amy@example.com', 'e-mail'],
  ['/?to=amy%2540example.com', 'e-mail'],
  [`/#${btoa('amy@example.com')}`, 'e-mail'],
  [`/x/${Buffer.from('amy@example.com').toString('hex')}`, 'e-mail'],
  ['/?session=a', 'token'],
  ['/d/3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b', 'token'],
  ['/?next=http%3A%2F%2F10.0.0.1%2F', 'internal'],
])('%s is flagged as %s', (rest, kind) => expect(secretsOf(rest).map((secret) => secret.kind)).toEqual([kind]));

test('an ordinary URL is not flagged', () => {
  expect(secretsOf('/downloads/annual-report-2031.pdf?lang=en&page=12#summary')).toEqual([]);
});

test('an encoded address is found behind any padding, and removing it leaves the rest', () => {
  const property = fc.property(
    fc.stringMatching(/^[a-z]{3,12}$/),
    fc.stringMatching(/^[A-Za-z]{0,3}$/),
    (name, padding) => {
      const url = `https://example.net/a?u=${padding}${Buffer.from(`${name}@example.com`).toString('base64url')}&lang=en`;
      const [secret] = urlSecrets(url, () => false);
      expect(secret.decoded).toBe(`${name}@example.com`);
      expect(withoutSecret(url, secret)).toBe('https://example.net/a?u=&lang=en');
    },
  );
  fc.assert(property, { seed: 1 });
});
