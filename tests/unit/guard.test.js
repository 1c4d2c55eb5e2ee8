import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readIndicators } from '@/lib/finder';
import { guard } from '@/lib/intel/guard';

const own = { ownDomains: ['example.com'], ownNetworks: ['198.51.100.128/25', '2001:db8:1::/48'] };
const ruleFor = (typed) => guard(readIndicators(typed)[0], own);

describe('the guard', () => {
  test.each(
    Object.entries({
      private:
        '10.0.0.1 172.31.255.255 192.168.001.001 ::ffff:10.0.0.1 ::ffff:a00:1 64:ff9b::a00:1 2002:c0a8:101:: http://167772161/ http://012.0.0.1/ http://a@10.1/ 5.0.0.10.in-addr.arpa app.10-0-0-1.nip.io',
      loopback: '127.8.8.8 ::1 http://[::1]:8080/ http://0x7f.1/',
      'link-local': '169.254.0.7 fe80::1%eth0',
      'carrier-nat': '100.64.0.0 100.127.255.255',
      'unique-local': 'fc00::1 [fd12:3456::1]:443',
      multicast: '224.0.0.251 ff02::fb',
      reserved: '0.0.0.0 255.255.255.255 198.18.0.1',
      'internal-name': 'dc1.acme.local http://intranet/ http://wiki.corp./ printer.home.arpa http://localhost:3000/',
      'own-domain': 'example.com VPN.Example.COM. https://a.b.example.com/x amy@example.com example.com:443',
      'own-network': '198.51.100.128 ::ffff:198.51.100.200 http://198.51.100.255:8/ 2001:db8:1:ffff::1',
    }).flatMap(([rule, values]) => values.split(' ').map((value) => [value, rule])),
  )('withholds %s as %s', (value, rule) => expect(ruleFor(value)).toBe(rule));

  test.each(
    '172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 192.0.2.1 198.51.100.127 2001:db8:2::1 notexample.com example.com.example.net http://example.com@example.net/ CVE-2031-1044'.split(
      ' ',
    ),
  )('lets %s pass', (value) => expect(ruleFor(value)).toBeUndefined());

  test('withholds a private address in every spelling that a URL allows', () => {
    const spellings = [
      (bytes) => bytes.join('.'),
      (bytes) => bytes.map((byte) => `0x${byte.toString(16)}`).join('.'),
      (bytes) => String(bytes.reduce((sum, byte) => sum * 256 + byte)),
      (bytes) => `[::ffff:${bytes.join('.')}]`,
    ];
    const byte = fc.nat(255);
    const property = fc.property(
      fc.tuple(fc.constant(10), byte, byte, byte),
      fc.constantFrom(...spellings),
      (bytes, spell) => {
        expect(ruleFor(`http://${spell(bytes)}/path`)).toBe('private');
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('inside a proxy’s name', () => {
  const ours = { ownDomains: ['velmora-works.com', 'xn--bcher-kva.de'], ownNetworks: ['198.51.100.0/24'] };
  const ruleOf = (typed) => guard(readIndicators(typed)[0], ours);

  test.each(
    Object.entries({
      'own-domain': `wiki.velmora-works.com.mcas.ms https://Velmora-Works.com.MCAS.ms./a velmora-works.com.admin-mcas.ms
        a.velmora-works.com.mcas-gov.us a.velmora-works.com.rs-mcas-df.ms a.velmora-works.com.eu2.cas.ms
        velmora-works.com.rproxy.goskope.com www.velmora-works.com.cdn.cloudflare.net velmora-works.com.edgekey.net
        wiki-velmora--works-com.translate.goog 1-en--us-velmora--works-com.translate.goog 0-bcher--kva-de.translate.goog
        abcdefghijklmnopqrstuvwxyz--velmora--works-com.translate.goog velmora--works-com.cdn.ampproject.org
        0-en--us-velmora--works-com-0.www.bing-amp.com ${new URL('http://bücher-de.cdn.ampproject.org').host}
        www-velmora-works-com.college.idm.oclc.org velmora-works-com.eu1.proxy.openathens.net
        www.velmora-works.com.ezproxy.lib.college.edu velmora-works-com.libproxy.college.ac.uk
        velmora--works-com.translate.goog.mcas.ms`,
      'internal-name': 'wiki.acme.corp.mcas.ms dc1-acme-local.translate.goog wiki-acme-corp.college.idm.oclc.org',
      private: 'http://10.1.2.3.mcas.ms/ 192-168-0-9.translate.goog app.10-0-0-1.nip.io.mcas.ms',
      'own-network': '198-51-100-7.college.idm.oclc.org',
    }).flatMap(([rule, values]) => values.split(/\s+/).map((value) => [value, rule])),
  )('withholds %s as %s', (value, rule) => expect(ruleOf(value)).toBe(rule));

  test.each(
    `velmora-works.com.evil.example velmora-works.com.evil.example.net velmora-works.com.mcas.ms.example.net velmora-works.com.notmcas.ms
    velmora-works.com.mcas.us velmora-works.com.example.net.mcas.ms not-velmora-works.com.mcas.ms
    not--velmora--works-com.translate.goog velmora-works-com.translate.goog velmora-works.com.ezproxy.example.net
    example.net.mcas.ms example.net.us.cas.ms mcas.ms login.college.idm.oclc.org 203-0-113-9.translate.goog
    0-example-net.translate.goog`.split(/\s+/),
  )('lets %s pass', (value) => expect(ruleOf(value)).toBeUndefined());
});
