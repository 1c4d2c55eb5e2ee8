import { Fragment } from 'preact';
import { useState } from 'preact/hooks';
import { visibleName, type FileStatus, type RunChoice } from '@/lib/features/files/file';
import { headline } from '@/lib/intel/headline';
import { reportOf } from '@/lib/intel/findings';
import { INDICATOR_TYPES } from '@/lib/intel/indicator-types';
import type { Run } from '@/lib/intel/report';
import { isThreat } from '@/lib/intel/verdict';
import { mainFindings } from '@/components/card/findings';
import { listingsIn } from '@/components/card/listing-words';
import { routeToHash } from '@/lib/platform/messages/routes';
import { why } from '@/components/card/rows';
import { ListingRows } from '@/components/card/listings';
import { IconButton } from '@/components/ui/icon';
import { Labels } from '@/components/ui/labels';
import { Pill } from '@/components/ui/pill';
import { ago, joined, size } from '@/components/ui/words';
import { ConsentForm } from './consent-form';
import { partialWords, sentencesOf, serviceState, stateWords } from './file-words';
import { SecondOpinions } from './second-opinions';

type FileCommand = 'cancel' | 'check-again' | 'remove';

type Props = {
  file: FileStatus;
  /** How much of the hashing or the upload is done. */
  share?: number;
  /** The host that an upload would go to, if there is a key. */
  service?: string;
  sandboxes: readonly Run[];
  /** Reports open in a new tab, unless this is the workbench. */
  inWorkbench?: boolean;
  onUpload: (choice: RunChoice) => void;
  onCommand: (command: FileCommand) => void;
  onList: () => void;
};

const WORKING = new Set(['receiving', 'hashing', 'checking', 'queued', 'uploading']);
/** Of such a file, the user may want the indicators rather than a verdict. */
const DOCUMENT = /\.(?:eml|msg|mbox|pdf|docx|xlsx|html?|ics|ioc|csv|tsv|json|txt|log)$/i;

export function FileEntry({ file, share, service, sandboxes, inWorkbench, onUpload, onCommand, onList }: Props) {
  const [wantsResend, setWantsResend] = useState(false);
  const { name, stage, hashes, findings, permalink } = file;
  const reports = mainFindings(findings).flatMap((finding) => reportOf(finding) ?? []);
  const assessment =
    stage.name === 'analysing' ? undefined : (reports.find(({ verdict }) => isThreat(verdict)) ?? reports[0]);
  const [listings, lead] = [listingsIn(findings), headline(findings, Date.now())];
  const [state, partial, isWorking] = [stateWords(file, share), partialWords(file), WORKING.has(stage.name)];
  const isOpen = stage.name === 'waiting' || stage.name === 'failed';
  const canSend = isOpen && file.copy === 'held' && service !== undefined;
  const isKnown = stage.name === 'waiting' && (Boolean(assessment) || serviceState(file) === 'analysing');
  const isOutdated = mainFindings(findings).some(({ outcome }) => outcome.state === 'held');
  const canCheck =
    stage.name === 'stalled' ||
    stage.name === 'failed' ||
    ((isOpen || stage.name === 'done') && (file.problem !== undefined || isOutdated));
  return (
    <li class="file stack">
      <div class="file-head">
        <span>
          <strong>
            <bdi>{visibleName(name)}</bdi>
          </strong>{' '}
          <span class="muted">{joined([size(file.size), ago(file.addedAt)])}</span>
        </span>
        {state ? <span class={stage.name === 'failed' ? 'error' : 'muted'}>{state}</span> : <Pill headline={lead} />}
        {!isWorking && <IconButton name="close" label="Remove from the list" onClick={() => onCommand('remove')} />}
      </div>
      {isWorking && (
        <div class="line">
          <progress aria-label={state} {...(share !== undefined && { value: share })} />
          <button type="button" class="link" onClick={() => onCommand('cancel')}>
            Cancel
          </button>
        </div>
      )}
      {assessment && !isWorking && <Labels labels={assessment.labels} most={6} />}
      {assessment && !isWorking && (
        <p>{joined([why(assessment), file.firstUpload === 'never' && 'Nothing was uploaded'])}</p>
      )}
      {listings.length > 0 && (
        <dl class="rows">
          <ListingRows listings={listings} most={2} />
        </dl>
      )}
      {hashes && !isWorking && <SecondOpinions file={file} sha256={hashes.sha256} />}
      {partial && <p class="warning">{partial}</p>}
      {sentencesOf(file).map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      {hashes && (
        <dl class="rows hashes">
          {(['sha256', 'sha1', 'md5'] as const).map((type) => (
            <Fragment key={type}>
              <dt>{INDICATOR_TYPES[type].name}</dt>
              <dd class="mono">{hashes[type]}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      <div class="line links">
        {(assessment || findings.some((each) => each.further && reportOf(each))) && hashes && (
          <a
            href={`/workbench.html${routeToHash({ view: 'lookup', text: hashes.sha256 })}`}
            target={inWorkbench ? undefined : '_blank'}
          >
            Full report
          </a>
        )}
        {permalink && (
          <a href={permalink} title={permalink} target="_blank" rel="noreferrer noopener">
            The service’s page ↗
          </a>
        )}
        {file.copy === 'held' && DOCUMENT.test(name) && (
          <button type="button" class="link" onClick={onList}>
            List the indicators in it
          </button>
        )}
        {canCheck && (
          <button type="button" class="link" onClick={() => onCommand('check-again')}>
            Check again
          </button>
        )}
        {canSend && isKnown && !wantsResend && (
          <button type="button" class="link" onClick={() => setWantsResend(true)}>
            Send it again…
          </button>
        )}
      </div>
      {canSend && (!isKnown || wantsResend) && (
        <ConsentForm
          name={name}
          service={service}
          sandboxes={sandboxes}
          isRetry={stage.name === 'failed'}
          lastChoice={file.runChoice}
          onUpload={onUpload}
          onCancel={() => (isKnown ? setWantsResend(false) : onCommand('cancel'))}
        />
      )}
    </li>
  );
}
