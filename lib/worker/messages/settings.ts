import { changeSettings, connect, exportSettings, forgetKey, setSite } from '@/lib/features/settings/changes';
import { readStatus } from '@/lib/features/settings/status';
import { fitCache } from '@/lib/lookup/cache';
import { readSent } from '@/lib/platform/gateway/log';
import { announce } from '@/lib/platform/messages/notices';
import { text } from '@/lib/platform/messages/shapes';
import { settingsSchema, siteRule } from '@/lib/platform/settings/schema';
import { currentSetup } from '@/lib/platform/settings/setup';
import { connectSource, disconnectSource } from '@/lib/features/sources/commands';
import { checkKey, testConnection } from '@/lib/sources/main-service';
import { clearCacheEverywhere, eraseEverything } from '../erase';
import { flag, id, screen } from './define';

/** A test leaves no answer to announce, but the open pages show today's count of calls. */
const recount = () => announce('history');

export const SETTING_MESSAGES = {
  status: screen({}, readStatus),
  connect: screen({ address: text, key: text }, ({ address, key }) => connect(address, key)),
  'forget-key': screen({}, forgetKey),
  'check-key': screen({}, () => checkKey().finally(recount)),
  'test-connection': screen({}, () => testConnection().finally(recount)),
  /** With `seen`, which is what the screen showed before the change, only the entries that differ from it are written. */
  'change-settings': screen(
    { changes: settingsSchema.partial(), seen: settingsSchema.partial().optional() },
    ({ changes, seen }) => changeSettings(changes, seen),
  ),
  'connect-source': screen({ id, address: text, key: text, isOwn: flag }, (request, { isPrivate }) =>
    connectSource(request, isPrivate),
  ),
  'disconnect-source': screen({ id }, (request) => disconnectSource(request.id)),
  'set-site': screen({ rule: siteRule }, ({ rule }) => setSite(rule)),
  'export-settings': screen({}, exportSettings),
  'cache-size': screen({}, async () => fitCache((await currentSetup()).settings)),
  'clear-cache': screen({}, clearCacheEverywhere),
  'sent-log': screen({}, readSent),
  erase: screen({}, eraseEverything),
};
