// The service's abbreviations and terms of its own, in the words that an analyst would use.
import { labelKey } from '@/lib/intel/findings';

const HIDING_SERVICES = {
  Tor: 'Tor',
  'Tor Proxy': 'Tor',
  VPN: 'VPN',
  Proxy: 'Proxy',
  'HTTP Proxy': 'HTTP proxy',
  'Socks Proxy': 'SOCKS proxy',
};

const PLAIN_WORDS: [label: string, plain: string][] = [
  ...Object.entries(HIDING_SERVICES).flatMap(([label, plain]): [string, string][] => [
    [label, plain === 'Tor' ? 'Tor node' : plain],
    [`${label} In`, `${plain} entry`],
    [`${label} Out`, `${plain} exit`],
  ]),
  ...Object.entries({
    Scanner: 'Internet scanner',
    Zombie: 'Infected machine',
    CoinMiner: 'Private mining pool',
    MiningPool: 'Public mining pool',
    Whitelist: 'Allow-listed',
    IDC: 'Data centre',
    NRD3M: 'New domain',
    DDNS: 'Dynamic DNS',
    DNS: 'DNS server',
    Edu: 'School network',
    Mobile: 'Mobile network',
    Gateway: 'Shared gateway',
    Backbone: 'Backbone router',
    Bogon: 'Reserved address',
    FullBogon: 'Unassigned address',
    BTtracker: 'BitTorrent tracker',
    CloudWAF: 'Cloud firewall',
    ICP: 'Website licensed in China',
    KEV: 'Known to be exploited',
    RCE: 'Remote Code Execution',
  }),
];

const BY_KEY = new Map(PLAIN_WORDS.map(([label, plain]) => [labelKey(label), plain]));

export const plainLabel = (label: string): string => BY_KEY.get(labelKey(label)) ?? label;
