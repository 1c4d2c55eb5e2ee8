import { Fragment } from 'preact';
import { useState } from 'preact/hooks';
import { visibleName, type FileRecord, type RunChoice } from '@/lib/features/files/file';
import { headline } from '@/lib/intel/headline';
import { assessmentOf, type Finding } from '@/lib/intel/findings';
import { routeToHash } from '@/lib/platform/messages/routes';
import { cardRows } from '@/components/card/rows';
import { HitRows } from '@/components/card/listings';
import { IconButton } from '@/components/ui/icon';
import { Labels } from '@/components/ui/labels';
import { Pill } from '@/components/ui/pill';
import { ago, joined, size, TYPE_WORDS } from '@/components/ui/words';
import { ConsentForm } from './consent-form';
import { partialWords, sentencesOf, stateWords } from './file-words';

type FileCommand = 'cancel' | 'check-again' | 'remove';

type Props = {
  file: FileRecord;
  /** How much of the hashing or the upload is done. */
  share?: number;
  /** The host that an upload would go to, if there is a key. */
  service?: string;
  /** Reports open in a new tab, unless this is the workbench. */
  inWorkbench?: boolean;
  onUpload: (choice: RunChoice) => void;
  onCommand: (command: FileCommand) => void;
};

const WORKING = new Set(['receiving', 'hashing', 'checking', 'queued', 'uploading']);

function findingsOf({ hashes, outcome, stage }: FileRecord): Finding[] {
  const shown = stage.name === 'analysing' ? ({ state: 'analysing', since: stage.since } as const) : outcome;
  return hashes && shown
    ? [{ source: 'file', subject: { type: 'sha256', value: hashes.sha256 }, relation: 'exact', outcome: shown }]
    : [];
}

export function FileEntry({ file, share, service, inWorkbench, onUpload, onCommand }: Props) {
  const [wantsResend, setWantsResend] = useState(false);
  const { name, stage, hashes, outcome, permalink } = file;
  const findings = findingsOf(file);
  const assessment = findings[0] && assessmentOf(findings[0].outcome);
  const [state, partial, isWorking] = [stateWords(file, share), partialWords(file), WORKING.has(stage.name)];
  const isOpen = stage.name === 'waiting' || stage.name === 'failed';
  const canSend = isOpen && file.copy === 'held' && service !== undefined;
  const isKnown = stage.name === 'waiting' && (Boolean(assessment) || outcome?.state === 'analysing');
  const canCheck = stage.name === 'stalled' || stage.name === 'failed' || (isOpen && outcome?.state === 'not-checked');
  return (
    <li class="file stack">
      <div class="file-head">
        <span>
          <strong>
            <bdi>{visibleName(name)}</bdi>
          </strong>{' '}
          <span class="muted">{joined([size(file.size), ago(file.addedAt)])}</span>
        </span>
        {state ? (
          <span class={stage.name === 'failed' ? 'error' : 'muted'}>{state}</span>
        ) : (
          <Pill headline={headline(findings, file.hits)} />
        )}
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
        <p>
          {joined([
            cardRows(findings).find((row) => row.name === 'Why')?.text,
            file.firstUpload === 'never' && 'Nothing was uploaded',
          ])}
        </p>
      )}
      {file.hits && (
        <dl class="rows">
          <HitRows hits={file.hits} most={2} />
        </dl>
      )}
      {partial && <p class="warning">{partial}</p>}
      {sentencesOf(file).map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      {hashes && (
        <dl class="rows hashes">
          {(['sha256', 'sha1', 'md5'] as const).map((type) => (
            <Fragment key={type}>
              <dt>{TYPE_WORDS[type]}</dt>
              <dd class="mono">{hashes[type]}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      <div class="line links">
        {assessment && hashes && (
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
          isRetry={stage.name === 'failed'}
          lastChoice={file.runChoice}
          onUpload={onUpload}
          onCancel={() => (isKnown ? setWantsResend(false) : onCommand('cancel'))}
        />
      )}
    </li>
  );
}
