import { type Fields, fieldAt, type Input } from '@statusline-kit/core';
import { openFiles } from '@statusline-kit/core/internal';
import type { Examining, Finding, Setup } from '../host';
import { fieldsOf, stringOf } from '../records/values';
import { checkInterval, checkType, commandSetting } from '../settings/command';
import { jsonSyntax } from '../settings/json';
import { settingsIn } from '../settings/values';
import { systemShell } from '../shell';
import { settingsFile } from './environment';
import { NAME_SEPARATOR, NANO } from './input';

/** Only for samples, which are priced in dollars. */
const SAMPLE_CREDITS_PER_USD = 100;

function check({ env, shown, showsOurs, reinstall }: Examining): Finding[] {
  const file = shown(settingsFile(env));
  const settings = settingsIn(settingsFile(env), openFiles());
  const statusLine = fieldsOf(fieldAt(settings, 'statusLine'));
  if (!showsOurs(stringOf(statusLine.command))) return [];
  const { type = 'command', refreshInterval } = statusLine;
  const findings = [
    ...checkType({ type }, file, reinstall),
    ...checkInterval(Number.isInteger(refreshInterval) ? refreshInterval : null, file, systemShell()),
  ];
  if (fieldAt(settings, 'footer.showCustom') === false) {
    const next = 'Type /statusline in Copilot CLI, and tick "custom"';
    findings.push({ level: 'broken', text: `footer.showCustom in ${file} hides the status line`, next });
  }
  return findings;
}

function sampleInput(session: Input): Fields {
  const { session_id, session_name, transcript_path, cwd, model, effort, workspace } = session;
  const { total_cost_usd: usd, ...cost } = session.cost;
  const {
    current_usage: usage,
    context_window_size: limit,
    used_percentage: percent,
  } = session.context_window;
  const parts = [usage?.input_tokens, usage?.cache_read_input_tokens, usage?.cache_creation_input_tokens];
  return {
    session_id,
    session_name,
    transcript_path,
    cwd,
    model: {
      id: model.id,
      display_name: [model.display_name, effort.level].filter(Boolean).join(NAME_SEPARATOR),
    },
    workspace: { current_dir: workspace.current_dir },
    cost,
    context_window: {
      current_context_tokens: parts.reduce<number>((sum, tokens) => sum + (tokens ?? 0), 0),
      displayed_context_limit: limit,
      current_context_used_percentage: percent,
      last_call_output_tokens: usage?.output_tokens,
    },
    ai_used: { total_nano_aiu: Math.round((usd ?? 0) * SAMPLE_CREDITS_PER_USD * NANO) },
  };
}

export const setup: Setup = {
  settingsFile,
  syntax: jsonSyntax(['statusLine'], { isLenient: true }),
  statusLine: (installing) => commandSetting(installing, systemShell()),
  afterInstall: ['Copilot CLI shows it when it is next started.'],
  check,
  sampleInput,
};
