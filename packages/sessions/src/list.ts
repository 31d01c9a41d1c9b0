import type { HostStatus, WindowSummary } from '@statusline-kit/core';
import { type Env, machineId, openFiles } from '@statusline-kit/core/internal';
import { DEFAULT_HOST, hostNamed, stateDir } from '@statusline-kit/hosts';
import { waitDetail } from './detail';
import { describePlace } from './place';
import { readRecords, type SavedSummary, type WindowRecord } from './record';

const ORDER: readonly WindowSummary['state'][] = ['waiting', 'failed', 'working', 'done', 'idle'];
/** An engine that runs has taken in a change by then, and it knows more than the host's status says. */
const CATCH_UP_MS = 1500;
/** An engine writes a working window's record every few seconds at the least. */
const ESTIMATE_MS = 10_000;

const NO_ESTIMATE = { progress: null, remainingS: null };

/** A record, corrected by the host's present status where its engine is behind, frozen or gone. */
function upToDate(
  { summary, status: known, at }: WindowRecord,
  status: HostStatus | null,
  now: number,
): SavedSummary {
  const recorded =
    summary.state === 'working' && now - at > ESTIMATE_MS ? { ...summary, ...NO_ESTIMATE } : summary;
  if (status === null || (status.state === known?.state && status.since === known.since)) return recorded;
  const since = status.since ?? at;
  if (status.state === 'waiting')
    return { ...recorded, state: 'waiting', waitingFor: status.waitingFor ?? null, since };
  if (now - since < CATCH_UP_MS) return recorded;
  const changed = { ...summary, ...NO_ESTIMATE, waitingFor: null, since };
  if (status.state === 'busy')
    return summary.state === 'working' ? recorded : { ...changed, state: 'working' };
  if (summary.state === 'working') return { ...changed, state: 'done' };
  // A wait that is answered leads to work. One that leads to rest was refused.
  return summary.state === 'waiting' ? { ...changed, state: 'idle' } : recorded;
}

/** An open window, and what its engine has recorded of it. */
export interface Listed {
  summary: WindowSummary;
  record: WindowRecord;
}

function listed(record: WindowRecord, env: Env, now: number): Listed {
  const { pid, place, machine, failure, transcript } = record;
  const { id } = record.summary;
  const [host, files] = [hostNamed(record.host), openFiles()];
  const status = (pid !== null && host?.statusOf?.({ pid, sessionId: id }, env, files)) || null;
  const saved = upToDate(record, status, now);
  const where = place && (machine === machineId() ? describePlace(place) : place.hostname);
  const summary = {
    ...saved,
    name: saved.name ?? ((transcript && host?.promptNames?.read({ id, transcript }, files)) || null),
    host: record.host ?? DEFAULT_HOST.name,
    pid,
    pane: place?.tmux?.pane ?? null,
    where: where ?? null,
    detail: saved.state === 'failed' ? (failure ?? null) : null,
  };
  return { summary, record };
}

/** The open windows of a profile: by state, and within a state the longest in it first. */
export function listWindows(env: Env, now: number): Listed[] {
  return readRecords(stateDir(env), now)
    .map((record) => listed(record, env, now))
    .sort(
      ({ summary: a }, { summary: b }) =>
        ORDER.indexOf(a.state) - ORDER.indexOf(b.state) || a.since - b.since,
    );
}

/** The open windows but for one. Two windows can share a session, and after `/clear` a record has the old one for a moment. */
export function otherWindows(
  env: Env,
  own: { pid: number | null; sessionId: string | null },
): WindowSummary[] {
  const isOwn = ({ pid, machine, summary }: WindowRecord): boolean =>
    pid !== null && own.pid !== null
      ? pid === own.pid && machine === machineId()
      : summary.id === own.sessionId;
  return listWindows(env, Date.now()).flatMap(({ summary, record }) => (isOwn(record) ? [] : summary));
}

/** A window's summary, with what it waits for. */
export function withDetail({ summary, record: { transcript } }: Listed): WindowSummary {
  return summary.state === 'waiting' && transcript
    ? { ...summary, detail: waitDetail(transcript, summary) }
    : summary;
}
