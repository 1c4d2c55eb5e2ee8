// What the popup, the options page and the workbench may ask. Not even they can read the key back.
import type { Replies } from '@/lib/platform/messages/replies';
import type { ScreenRequest } from '@/lib/platform/messages/requests';
import { cacheSize, clearCache } from '@/lib/lookup/cache';
import {
  changeSettings,
  connect,
  exportSettings,
  forgetKey,
  setFeedToken,
  setSite,
} from '@/lib/features/settings/changes';
import { checkKey, testConnection } from '@/lib/sources/threatbook/connection-test';
import { fullReportOf, rawReply } from '@/lib/features/cards/full-report';
import { eraseEverything } from './erase';
import { commandFeed, feedStatuses, searchActors } from '@/lib/sources/feeds/jobs';
import {
  cancelFile,
  checkFileAgain,
  listFiles,
  onUploadEnded,
  removeFile,
  uploadFile,
} from '@/lib/features/files/commands';
import { announceFile } from '@/lib/features/files/intake';
import { clearHistory, searchHistory } from '@/lib/lookup/history';
import { checkList, commandList } from '@/lib/features/lists/commands';
import { surveyList } from '@/lib/features/lists/resolve-rows';
import { gather, takePage } from '@/lib/features/lists/from-page';
import { canonical, lookUp } from '@/lib/lookup/resolve';
import { announce, tell } from '@/lib/platform/messages/notices';
import { openPage, takeOver } from '@/lib/features/cards/open-page';
import { readSent } from '@/lib/platform/gateway/log';
import { currentSetup } from '@/lib/platform/settings/setup';
import { frameSites, tabFinds } from './tab-finds';
import { forgetReports, searchReports, threatReport } from '@/lib/features/threat-reports/threat-reports';
import { readUsage } from '@/lib/platform/gateway/usage';

async function status(): Promise<Replies['status']> {
  const { settings, own, connection, policy } = await currentSetup();
  return {
    settings,
    own,
    connectionId: connection?.id,
    policy,
    address: connection?.address,
    hasKey: Boolean(connection?.key),
    hasFeedToken: Boolean(connection?.feedToken),
    usage: await readUsage(connection?.id),
  };
}

export async function answerScreen(
  request: ScreenRequest,
  inPrivateTab: boolean,
): Promise<Replies[ScreenRequest['type']]> {
  const isPrivate = inPrivateTab || ('private' in request && request.private === true);
  switch (request.type) {
    case 'look-up':
      return lookUp(canonical(request.indicator), { action: request.action, isPrivate });
    case 'scan': {
      const url = canonical({ type: 'url', value: request.url });
      if (url.type !== 'url') throw new Error('Only a URL can be scanned.');
      return lookUp(url, { action: request.again ? 'rescan' : 'scan', isPrivate });
    }
    case 'open':
      return openPage(request.destination, isPrivate);
    case 'status':
      return status();
    case 'connect':
      return connect(request.address, request.key);
    case 'forget-key':
      return forgetKey();
    case 'test-connection':
      return testConnection();
    case 'check-key':
      return checkKey();
    case 'change-settings':
      return changeSettings(request.changes, request.seen);
    case 'set-site':
      return setSite(request.rule);
    case 'cache-size':
      return cacheSize();
    case 'clear-cache':
      await Promise.all([clearCache(), forgetReports()]);
      return announce('verdicts');
    case 'history':
      return searchHistory(request.text, request.most);
    case 'clear-history':
      return clearHistory();
    case 'files':
      return listFiles();
    case 'add-file':
    case 'upload-file':
      if (isPrivate)
        throw new Error(
          'A file is stored while it is worked on, so it cannot be taken in a private window. Use a normal one.',
        );
      return request.type === 'add-file' ? announceFile(request.name, request.size) : uploadFile(request.id, request);
    case 'command-file':
      return { cancel: cancelFile, 'check-again': checkFileAgain, remove: removeFile }[request.command](request.id);
    case 'upload-ended':
      return onUploadEnded(request.id);
    case 'dossier':
      return fullReportOf(canonical(request.indicator), request);
    case 'raw-reply':
      return rawReply(request);
    case 'search-reports':
      return searchReports(request.search, { ...request, isPrivate });
    case 'threat-report':
      return threatReport(request.id, { again: request.again, isPrivate });
    case 'page-finds':
      return tabFinds(request.tabId, isPrivate);
    case 'frame-sites':
      return frameSites(request.tabId);
    case 'reveal':
      return (await tell(request.tabId, { type: 'reveal', indicator: request.indicator }, request.frameId)) === true;
    case 'add-to-list':
      return gather(request, undefined, isPrivate);
    case 'take-page':
      return takePage(request.tabId, isPrivate);
    case 'survey-list':
      return void (await surveyList(request.id));
    case 'check-list':
      return checkList(request, isPrivate);
    case 'command-list':
      return commandList(request.id, request.command);
    case 'feeds':
      return feedStatuses();
    case 'command-feed':
      return commandFeed(request.feed, request.command);
    case 'set-feed-token':
      return setFeedToken(request.token);
    case 'actors':
      return searchActors(request.text);
    case 'export-settings':
      return exportSettings();
    case 'sent-log':
      return readSent();
    case 'erase':
      return eraseEverything();
    case 'take-over':
      return takeOver(request.ticket);
  }
}
