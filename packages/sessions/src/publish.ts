import { existsSync } from 'node:fs';
import { cleanText, machineId, startOf, terminalOf, wordsOf } from '@statusline-kit/core/internal';
import type { KnownHost } from '@statusline-kit/hosts';
import { eta, timeLeftText } from '@statusline-kit/segment-eta';
import type { WindowActivity } from './activity';
import { newWatch, nextEvent, type Watch } from './events';
import type { Refresh } from './follow';
import { notify, notifySettings } from './notify';
import { placeOf } from './place';
import { RENEW_RECORD_MS, readRecord, type SavedSummary, saveRecord, type WindowRecord } from './record';

const MAX_NAME_CHARACTERS = 200;
/** Where a record's age tells its readers something, it is renewed this often. */
const RENEW_MS = 2000;

interface OwnRecord extends WindowRecord {
  watch: Watch;
}

/** Which window this engine serves. */
export interface WindowIdentity {
  host: KnownHost;
  window: string;
  pid: number | null;
}

export interface Findings {
  refresh: Refresh;
  sessionId: string;
  activity: WindowActivity;
  branch: string | null;
  refreshedAt: number;
}

export interface Publisher {
  /** Writes the record if it has changed, and sends the notification that is due. */
  publish(findings: Findings, now: number): void;
  /** Whether a notification is being held back, or is on its way. */
  isOwing(): boolean;
  /** Resolves when the notifications under way have been sent. */
  sent(): Promise<unknown>;
}

/** A question shows in the transcript and in the host's status, each with a time of its own. It is one wait. */
function withFirstSince(activity: WindowActivity, last: OwnRecord | null): WindowActivity {
  const isSameWait =
    activity.state === 'waiting' &&
    last?.summary.waitingFor === activity.waitingFor &&
    last.summary.state === 'waiting' &&
    activity.status?.state === 'waiting' &&
    (last.status?.state !== 'waiting' || last.status.since === activity.status.since);
  return isSameWait ? { ...activity, since: last.summary.since } : activity;
}

function summaryOf({ refresh, sessionId, activity, branch }: Findings, since: number): SavedSummary {
  const { session_name: name, workspace, cwd, cost } = refresh.parsed.input;
  const { state, waitingFor, progress, remainingS, contextPercent } = activity;
  return {
    id: sessionId,
    name: name ? [...name.slice(0, 2 * MAX_NAME_CHARACTERS)].slice(0, MAX_NAME_CHARACTERS).join('') : null,
    cwd: workspace.current_dir ?? cwd,
    branch,
    state,
    waitingFor,
    since,
    progress,
    remainingS,
    usd: cost.total_cost_usd,
    contextPercent,
  };
}

function timeLeftIn({ rows, config, build }: Refresh, { eta: data }: WindowActivity): string | null {
  const { name, words } = eta.definition;
  const slot = rows.flat().find(({ definition }) => definition === eta.definition);
  const mode = slot?.options.mode === 'facts' ? 'facts' : 'estimate';
  const text = data && words && timeLeftText(data, { mode }, wordsOf(name, words, config, build));
  return text ? cleanText(text) : null;
}

export function openPublisher(state: string, { host, window, pid }: WindowIdentity): Publisher {
  const start = pid === null ? null : startOf(pid);
  const tty = pid === null ? undefined : terminalOf(pid);
  let saved: OwnRecord | null = null;
  const sending = new Set<Promise<void>>();
  let isHolding = false;
  const timeless = (record: OwnRecord | null): string =>
    JSON.stringify([
      record?.summary,
      record?.status,
      record?.timeLeft,
      record?.place,
      record?.transcript,
      record?.watch,
      record?.engine,
    ]);

  return {
    publish(findings, now) {
      const { refresh, sessionId, refreshedAt } = findings;
      saved ??= readRecord<OwnRecord>(state, window, now);
      const last = saved?.summary.id === sessionId ? saved : null;
      const activity = withFirstSince(findings.activity, last);
      const { on, afterS } = notifySettings(refresh.config.notify, refresh.env);
      const afterMs = afterS * 1000;
      const { watch, event } = nextEvent(last?.watch ?? newWatch(now), activity, { now, afterMs });
      isHolding = watch.pending !== null && on.some((kind) => kind === activity.state);
      const since = activity.since ?? (last?.summary.state === activity.state ? last.summary.since : now);
      const summary = { ...summaryOf(findings, since), ...(host.promptNames && { name: null }) };
      const record = {
        summary,
        host: host.name,
        place: placeOf(refresh.env, activity.status, tty),
        transcript: refresh.parsed.input.transcript_path,
        failure: activity.failure,
        machine: machineId(),
        pid,
        start,
        engine: process.pid,
        status: activity.status,
        timeLeft: timeLeftIn(refresh, activity),
        at: pid === null ? refreshedAt : now,
        watch,
      };

      const showsAge = pid === null || summary.state === 'working';
      const isOld = Math.abs(record.at - (last?.at ?? 0)) >= (showsAge ? RENEW_MS : RENEW_RECORD_MS);
      // A state folder that has been removed must not come back.
      if ((isOld || timeless(record) !== timeless(last)) && existsSync(state)) {
        saveRecord(state, window, record);
        saved = record;
      }
      if (!event) return;
      const sent = notify(state, event, record, refresh).finally(() => sending.delete(sent));
      sending.add(sent);
    },
    isOwing: () => isHolding || sending.size > 0,
    sent: () => Promise.all(sending),
  };
}
