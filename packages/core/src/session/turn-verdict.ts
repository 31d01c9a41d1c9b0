import type { HostStatus } from '../api/context';
import type { ToolKind, Turn } from '../api/transcript';
import type { Calls } from './calls';
import type { TurnState } from './turn';

/** The status file and the transcript each follow events by up to about this much. */
const LAG_MS = 1500;
/** Twice the time that a line usually takes to reach the disk. */
const FLUSH_MS = 300;
/** How long after an answer a busy host is taken to be running Stop hooks. */
const HOOKS_MS = 90_000;
/** How long text with no stop reason may be followed by a call. Nine in ten short texts are; a long one is often the answer. */
const AFTER_REMARK_MS = 60_000;
const AFTER_LONG_TEXT_MS = 10_000;
const LONG_TEXT_LENGTH = 300;
/** With no status file, a turn silent for longer is abandoned. A shell command may run for ten minutes. */
const SILENCE_MS = 11 * 60_000;
const PATIENT_SILENCE_MS = 60 * 60_000;
/** Tools that wait on an agent or on the person. */
const PATIENT_TOOLS: readonly ToolKind[] = ['agent', 'background', 'skill', 'question', 'approval'];

/** What is known beside the turn's own records. */
export interface Circumstances {
  calls: Calls;
  status: HostStatus | null;
  /** Agents or teammates would keep the host busy with no turn running. */
  hasHelpers: boolean;
  /** The transcript shows a permission prompt, which may stay open for any time. */
  isAsking: boolean;
  now: number;
}

function withoutHost({ phase, lastLength }: TurnState, calls: Calls, activeAt: number): number {
  if (phase === 'answered') return -Infinity;
  if (phase === 'spoke')
    return activeAt + ((lastLength ?? 0) < LONG_TEXT_LENGTH ? AFTER_REMARK_MS : AFTER_LONG_TEXT_MS);
  return (
    activeAt +
    (calls.open.some((call) => PATIENT_TOOLS.includes(call.kind)) ? PATIENT_SILENCE_MS : SILENCE_MS)
  );
}

/** The time up to which the turn counts as running. */
function runsUntil(state: TurnState, { calls, status, hasHelpers, isAsking, now }: Circumstances): number {
  if (state.phase === 'ended') return -Infinity;
  const activeAt = state.activeAt ?? now;
  if (status === null) return isAsking ? Infinity : withoutHost(state, calls, activeAt);
  if (status.state === 'busy' || status.state === 'waiting') {
    if (state.phase !== 'answered') return Infinity;
    // A host that has teammates marks no end of a turn at all.
    return state.nudgedAt === null && !hasHelpers ? activeAt + HOOKS_MS : -Infinity;
  }
  if (state.phase !== 'working') return -Infinity;
  // Idle since before the last record: the status has yet to catch up with a new prompt.
  if (status.since === null || status.since <= activeAt) return activeAt + LAG_MS;
  // The clock has been set back, so the wait for the transcript would never end.
  if (status.since > now + LAG_MS) return -Infinity;
  // Esc before any output leaves no record. Any other end does, and it may not have reached the disk yet.
  // A first message is held back until it is whole, so until then an answer looks the same as that Esc.
  return status.since + (state.lastLength === null ? FLUSH_MS : LAG_MS);
}

/** Decides whether a turn still runs. An end in the transcript wins; the host's status fills its silences. */
export function judgeTurn(state: TurnState, circumstances: Circumstances): Turn {
  const { phase, outcome, origin, startedAt, activeAt } = state;
  const calls = circumstances.calls.count;
  if (circumstances.now < runsUntil(state, circumstances)) {
    return { state: 'running', failure: null, origin, startedAt, endedAt: null, calls, backgroundAgents: 0 };
  }
  const isDone = phase === 'ended' ? outcome === 'done' : phase !== 'working';
  const backgroundAgents = phase === 'ended' ? state.backgroundAgents : 0;
  return {
    state: isDone ? 'done' : 'stopped',
    failure: phase === 'ended' ? state.failure : null,
    origin,
    startedAt,
    endedAt: activeAt,
    calls,
    backgroundAgents,
  };
}
