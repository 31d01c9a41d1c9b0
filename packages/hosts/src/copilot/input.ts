import type { Fields } from '@statusline-kit/core';
import { under } from '@statusline-kit/core/internal';
import { countOf, fieldsOf, stringOf } from '../records/values';

export const NANO = 1e9;
export const NAME_SEPARATOR = ' · ';

const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];

/** Copilot names the session's folder. A saved input has the file already. */
function transcriptIn(path: unknown): unknown {
  return typeof path === 'string' && path !== '' && !path.endsWith('.jsonl')
    ? under(path, 'events.jsonl')
    : path;
}

/** The name has the effort after it, as in `Claude Sonnet 4.5 · high`, and may have other notes. */
function modelOf(model: Fields): Fields {
  const [name, ...notes] = stringOf(model.display_name)?.split(NAME_SEPARATOR) ?? [];
  const level = notes.find((note) => EFFORTS.includes(note));
  const others = notes.filter((note) => note !== level).join(', ');
  return { model: { ...model, display_name: others ? `${name} (${others})` : name }, effort: { level } };
}

/**
 * Copilot's `current_usage` and `total_` figures add up the whole session. The size of the context is its own count,
 * which `/context` shows and compaction goes by. That is zero until the first prompt.
 */
function contextOf(sent: Fields): Fields {
  const used = sent.current_context_tokens || null;
  const output = used && (sent.last_call_output_tokens || null);
  const percent = used && sent.current_context_used_percentage;
  return {
    context_window_size: sent.displayed_context_limit || sent.context_window_size || null,
    total_input_tokens: used,
    total_output_tokens: output,
    current_usage: used && { input_tokens: used, output_tokens: output },
    used_percentage: percent,
    remaining_percentage: typeof percent === 'number' ? 100 - percent : null,
  };
}

/** Copilot's input under the names of `Input`. */
export function translate(sent: Fields): Fields {
  const nanoCredits = countOf(fieldsOf(sent.ai_used).total_nano_aiu);
  const workspace = fieldsOf(sent.workspace);
  return {
    ...sent,
    ...modelOf(fieldsOf(sent.model)),
    transcript_path: transcriptIn(sent.transcript_path),
    // A `cd` in its shell does not move it.
    workspace: { project_dir: workspace.current_dir, ...workspace },
    cost: { ...fieldsOf(sent.cost), total_credits: nanoCredits && nanoCredits / NANO },
    context_window: contextOf(fieldsOf(sent.context_window)),
  };
}
