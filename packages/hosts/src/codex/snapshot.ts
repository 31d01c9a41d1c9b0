/** Codex describes the thread that it shows in a snapshot. These turn one into `Input`, and back. */
import { type Fields, fieldAt, type HostStatus, type Input, isFields } from '@statusline-kit/core';
import { countOf, fieldsOf, stringOf } from '../records/values';

const HOUR_MINUTES = 60;
const DAY_MINUTES = 24 * HOUR_MINUTES;
const USUAL_PERIODS = { five_hour: 5 * HOUR_MINUTES, seven_day: 7 * DAY_MINUTES };

/** `waiting` is for a command's output. A permission prompt shows as `working`. */
const STATES = new Map<unknown, HostStatus['state']>([
  ['ready', 'idle'],
  ['working', 'busy'],
  ['thinking', 'busy'],
  ['waiting', 'busy'],
]);

/** Servers give a period's length a minute short at times. */
function periodOf(minutes: number | null): string | null {
  const hours = Math.round((minutes ?? 0) / HOUR_MINUTES);
  const usual = Object.entries(USUAL_PERIODS).find(([, length]) => length === hours * HOUR_MINUTES);
  if (usual) return usual[0];
  if (hours === 0) return null;
  return hours % 24 === 0 ? `${hours / 24}_day` : `${hours}_hour`;
}

/** Beside the plan's limits there can be some for single models, which matter only once they are drawn on. */
function limitsOf(limits: unknown): Fields {
  const windows = (Array.isArray(limits) ? limits.filter(isFields) : []).flatMap((limit) =>
    ['primary', 'secondary'].flatMap((rank) => {
      const { used_percent: percent, window_minutes: minutes, resets_at } = fieldsOf(limit[`${rank}_limit`]);
      const scope = limit.limit_id === 'codex' ? null : stringOf(limit.limit_name ?? limit.limit_id);
      if (percent === undefined || (scope !== null && percent === 0)) return [];
      const id = [periodOf(countOf(minutes)) ?? rank, scope].filter(Boolean).join('_');
      return [[id, { used_percentage: percent, resets_at }]];
    }),
  );
  return Object.fromEntries(windows);
}

/** Codex's own percentage leaves out the first 12,000 tokens, and so disagrees with the two figures beside it. */
function contextOf({ context_window_size: size, used_tokens: used }: Fields): Fields {
  const [window, tokens] = [countOf(size), countOf(used)];
  const percent = window && tokens ? Math.min(100, Math.round((100 * tokens) / window)) : null;
  return {
    context_window_size: size || null,
    total_input_tokens: used || null,
    used_percentage: percent,
    remaining_percentage: percent === null ? null : 100 - percent,
  };
}

function cacheOf(total: Fields): Fields {
  const [input, cached] = [countOf(total.total_input_tokens), countOf(total.cache_read_input_tokens)];
  return input && cached !== null
    ? { caching_observed: cached > 0, hit_ratio: Math.min(1, cached / input) }
    : {};
}

export function inputOf(snapshot: Fields): Fields {
  const thread = fieldsOf(snapshot.thread);
  const [model, usage] = [fieldsOf(thread.model), fieldsOf(thread.usage)];
  const { cwd } = fieldsOf(thread.workspace);
  const tier = stringOf(model.service_tier);
  return {
    session_id: thread.id,
    session_name: thread.name,
    // Codex sends none. A snapshot that we have saved has it.
    transcript_path: snapshot.transcript_path,
    cwd,
    version: fieldAt(snapshot, 'app.cli_version'),
    fast_mode: tier && ['fast', 'priority'].includes(tier),
    model: { id: model.id, display_name: model.display_name, provider: model.provider },
    effort: { level: model.reasoning_level },
    agent: { state: fieldAt(thread, 'agent.state') },
    workspace: { current_dir: cwd, project_dir: cwd },
    cost: usage.cost,
    context_window: contextOf(fieldsOf(usage.context)),
    prompt_cache: cacheOf(fieldsOf(usage.total)),
    rate_limits: limitsOf(fieldAt(snapshot, 'account.rate_limits')),
  };
}

export function statusOf({ agent }: Input): HostStatus | null {
  const state = STATES.get(agent.state);
  return state ? { state, since: null } : null;
}

export function sampleSnapshot(session: Input): Fields {
  const { current_usage: usage, context_window_size } = session.context_window;
  const cached = usage?.cache_read_input_tokens ?? 0;
  const used = (usage?.input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0) + cached;
  const [primary_limit, secondary_limit] = Object.entries(USUAL_PERIODS).map(([id, window_minutes]) => {
    const limit = session.rate_limits[id];
    return limit ? { used_percent: limit.used_percentage, window_minutes, resets_at: limit.resets_at } : null;
  });
  return {
    transcript_path: session.transcript_path,
    account: { rate_limits: [{ limit_id: 'codex', primary_limit, secondary_limit }] },
    thread: {
      id: session.session_id,
      name: session.session_name,
      agent: { state: 'ready' },
      model: { id: 'gpt-6-sol', display_name: 'GPT-6-Sol', reasoning_level: session.effort.level },
      workspace: { cwd: session.cwd },
      usage: {
        context: { context_window_size, used_tokens: used },
        total: { total_input_tokens: used, cache_read_input_tokens: cached },
      },
    },
  };
}
