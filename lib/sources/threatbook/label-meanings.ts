import { labelKey, type Label } from '@/lib/intel/findings';

const guessing = (what: string) => `Has tried to guess ${what}.`;

const MEANINGS: Record<string, string> = {
  C2: 'Sends commands to infected machines. A device that calls it is probably infected.',
  'Sinkhole C2': 'A former command server that defenders have taken over. A device that calls it is still infected.',
  'C2 Panel': 'Shows the login page of a tool that controls malware.',
  Botnet: 'Belongs to a network of machines under an attacker’s control.',
  Zombie: 'An infected machine that attacks others for someone else.',
  Hijacked: 'Has been taken from its rightful owner.',
  Phishing: 'Lures people into giving away passwords or other secrets.',
  'Fake Website': 'Poses as another site.',
  'Fake Software Downloader': 'Offers downloads that pose as well-known software.',
  Malware: 'Distributes malware, or is used by it.',
  Exploit: 'Has tried to abuse a software vulnerability.',
  Scanner: 'Probes many hosts for open services. Inbound traffic from it is seldom aimed at you alone.',
  Spam: 'Sends unwanted mail or posts.',
  CoinMiner: 'A private mining pool, as mining malware uses.',
  MiningPool: 'A public mining pool. Contact means that a device is mining, allowed or not.',
  'Brute Force': guessing('passwords'),
  ...Object.fromEntries(
    ['SSH', 'FTP', 'SMTP', 'Http', 'Web Login'].map((kind) => [`${kind} Brute Force`, guessing(`${kind} passwords`)]),
  ),
  Suspicious: 'Shows signs of abuse, but not enough to call it malicious.',
  'Suspicious Website': 'Serves a site that shows signs of abuse.',
  'Suspicious Application': 'Is tied to software that is unwanted or often abused.',
  Compromised: 'A legitimate host that attackers have broken into and use.',
  'Compromised Host': 'A legitimate host that attackers have broken into and use.',
  'Reverse Proxy': 'A tunnel that can open an inside service to the internet.',
  Whitelist: 'The service allow-lists it. Content that others put there may still be unsafe.',
  Trusted: 'The service trusts it. Content that others put there may still be unsafe.',
  APT: 'Is tied to a skilled group that attacks chosen targets over a long time.',
  KEV: 'A known exploited vulnerability: attackers have used it.',
  RCE: 'Lets an attacker run code remotely.',
  'Remote Code Execution': 'Lets an attacker run code remotely.',
  'PoC Disclosure': 'Code that shows how to exploit it is public.',
  Proxy: 'Passes on other people’s traffic, so the true source is elsewhere.',
  VPN: 'Part of a VPN service, so the true source is elsewhere.',
  Tor: 'Part of the Tor network, which hides who is behind the traffic.',
  Bogon: 'From a range that should never appear on the internet.',
  FullBogon: 'From a range that has not been given to any network.',
  Gateway: 'The shared way out for many users. Blocking it blocks them all.',
  IDC: 'In a data centre: a server rather than a person’s device. Its tenants change.',
  'Dynamic IP': 'Passes from one customer to the next, so old intelligence may be about someone else.',
  Edu: 'In the network of a school or university.',
  DDNS: 'A dynamic DNS name, which anyone can get and point anywhere.',
  Mobile: 'In a mobile network, where many phones share an address.',
  CDN: 'Part of a content delivery network, which serves many unrelated sites.',
  CloudWAF: 'A cloud firewall that stands in front of many unrelated sites.',
  DNS: 'Runs a DNS server.',
  BTtracker: 'Helps BitTorrent users to find each other.',
  Backbone: 'A router in a carrier’s core network.',
  ICP: 'Is registered with China’s authority for websites.',
  NRD3M: 'Was registered in the last three months, as many attack domains are.',
  'IoT Device': 'A camera, router or other appliance.',
  'Game Server': 'Runs an online game.',
  'Search Engine Crawler': 'Reads sites for a search engine.',
  Advertisement: 'Serves or tracks advertisements.',
  'AI Gateway Service': 'Passes requests on to AI models.',
  'Remote Management Tool': 'Serves a remote-control tool, as both administrators and intruders use.',
};

function proxyMeaning(label: string): string | undefined {
  const [, side] = /^(?:http|socks|tor)?(?:proxy|vpn)(in|out)?$/.exec(label) ?? [];
  if (side === 'in')
    return 'Where users enter a service that hides them. A device that calls it is using that service.';
  if (side === 'out') return 'Where traffic leaves a service that hides its users, so the true source is elsewhere.';
  return label.endsWith('proxy') ? MEANINGS.Proxy : undefined;
}

let meanings: Map<string, string> | undefined;

export function meaningOf({ text, kind, expired }: Label): string {
  meanings ??= new Map(Object.entries(MEANINGS).map(([label, meaning]) => [labelKey(label), meaning]));
  const otherwise =
    kind === 'name'
      ? 'A name that the service ties to it: a kind or family of malware, a group, a tool or a campaign.'
      : 'Background from the service. By itself it is no verdict.';
  const meaning = meanings.get(labelKey(text)) ?? proxyMeaning(labelKey(text)) ?? otherwise;
  return expired ? `Expired: this is no longer true. ${meaning}` : meaning;
}
