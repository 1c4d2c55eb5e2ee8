// The service that is named on the options page. Beyond verdicts, it takes uploads, and has threat reports and feed
// packages. Features reach those through this file, and so do not depend on whose service it is.
export { checkKey, testConnection } from './threatbook/connection-test';
export { downloadPackage } from './threatbook/feed-packages';
export { spellLabels, verdictFromLabels } from './threatbook/labels';
export { plainLabel } from './threatbook/plain-labels';
export { SANDBOXES } from './threatbook/sandboxes';
export { threatbook as mainService } from './threatbook/source';
export { fetchThreatReport, searchThreatReports } from './threatbook/threat-reports';
export { upload } from './threatbook/upload';
