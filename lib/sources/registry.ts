import { abuseipdb } from './abuseipdb/source';
import { feeds } from './feeds/source';
import { greynoise } from './greynoise/source';
import { malwarebazaar } from './malwarebazaar/source';
import { misp } from './misp/source';
import type { Source } from './source';
import { team } from './team/source';
import { threatbook } from './threatbook/source';
import { threatfox } from './threatfox/source';
import { urlhaus } from './urlhaus/source';
import { virustotal } from './virustotal/source';

/** In the order in which a card shows them. */
const SOURCES: readonly Source[] = [
  threatbook,
  virustotal,
  abuseipdb,
  urlhaus,
  threatfox,
  malwarebazaar,
  greynoise,
  misp,
  team,
  feeds,
];

export const REMOTE_SOURCES = SOURCES.filter((source) => source.kind === 'remote');
export const FURTHER_SOURCES = REMOTE_SOURCES.flatMap(({ offer, ...source }) => (offer ? { ...source, offer } : []));
export const LOCAL_SOURCES = SOURCES.filter((source) => source.kind === 'local');

export const remoteSource = (id: string) => REMOTE_SOURCES.find((source) => source.id === id);
