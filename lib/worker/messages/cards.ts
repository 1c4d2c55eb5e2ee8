import { z } from 'zod';
import { fullReportOf, rawReply } from '@/lib/features/cards/full-report';
import { lookUp, scan } from '@/lib/features/cards/look-up';
import { openHunt, openPage, takeOver } from '@/lib/features/cards/open-page';
import { phrase, searchSchema } from '@/lib/features/threat-reports/search-schema';
import { searchReports, threatReport } from '@/lib/features/threat-reports/threat-reports';
import { indicatorSchema as indicator, questionSchema } from '@/lib/intel/schemas';
import { clearHistory, recentLookups, searchHistory } from '@/lib/lookup/history';
import { canonical } from '@/lib/lookup/resolve';
import { action, destination, text } from '@/lib/platform/messages/shapes';
import { lookUpFor, openFor } from '../frame-requests';
import { flag, id, message, sandbox, screen } from './define';

const wishes = { sources: z.array(id).max(50).optional(), inParts: flag, ticket: id.optional() };

export const CARD_MESSAGES = {
  'look-up': message(
    { indicator, action, ...wishes },
    {
      fromScreen: (request, { isPrivate }) => lookUp(canonical(request.indicator), request.action, isPrivate, request),
      fromFrame: (request, sender) => lookUpFor(sender, canonical(request.indicator), request.action, request),
    },
  ),
  open: message(
    { destination },
    {
      fromScreen: (request, { isPrivate }) => openPage(request.destination, isPrivate),
      fromFrame: (request, sender) => openFor(sender, request.destination),
    },
  ),
  'open-hunt': screen({ name: text, query: text }, ({ name, query }, { isPrivate }) =>
    openHunt(name, query, isPrivate),
  ),
  'take-over': screen({ ticket: text }, ({ ticket }) => takeOver(ticket)),
  scan: screen({ url: text, again: z.boolean(), ...wishes }, (request, { isPrivate }) =>
    scan(canonical({ type: 'url', value: request.url }), request.again, isPrivate, request),
  ),
  'full-report': screen({ indicator, run: sandbox, spends: flag }, (request) =>
    fullReportOf(canonical(request.indicator), request),
  ),
  'raw-reply': screen({ question: questionSchema }, ({ question }) => rawReply(question)),
  'search-reports': screen(
    { search: searchSchema, again: flag, notHosts: z.array(phrase).optional() },
    (request, sender) => searchReports(request.search, { ...request, ...sender }),
  ),
  'threat-report': screen({ id, again: flag }, (request, sender) =>
    threatReport(request.id, { ...request, ...sender }),
  ),
  history: screen({ text, most: z.int().min(1) }, (request) => searchHistory(request.text, request.most)),
  recent: screen({ most: z.int().min(1) }, ({ most }) => recentLookups(most)),
  'clear-history': screen({}, clearHistory),
};
