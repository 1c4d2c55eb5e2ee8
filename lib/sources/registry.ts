import { feeds } from './feeds/source';
import type { Source } from './source';
import { team } from './team/source';
import { threatbook } from './threatbook/source';

/** In the order in which a card shows them. */
const SOURCES: readonly Source[] = [threatbook, team, feeds];

export const REMOTE_SOURCES = SOURCES.filter((source) => source.kind === 'remote');
export const LOCAL_SOURCES = SOURCES.filter((source) => source.kind === 'local');

export const remoteSource = (id: string) => REMOTE_SOURCES.find((source) => source.id === id);
