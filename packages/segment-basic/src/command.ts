import {
  type Content,
  type Context,
  defineSegment,
  type ExecResult,
  parseTerminalOutput,
  type Span,
} from '@statusline-kit/core';

export type CommandOptions = {
  command: string;
};

interface CommandData {
  rows: Span[][];
}

const defaults: CommandOptions = { command: '' };

/** What is kept of the output, since every frame lays it out. */
const MAX_ROWS = 20;
const MAX_ROW_CHARACTERS = 900;
const MAX_OUTPUT_CHARACTERS = 65_536;
const MAX_CAUSE_CHARACTERS = 400;

function clip(row: Span[]): Span[] {
  let room = MAX_ROW_CHARACTERS;
  return row.flatMap((span) => {
    const text = span.text.slice(0, room);
    room -= text.length;
    return text ? [{ ...span, text }] : [];
  });
}

function plainRows(output: string): string[] {
  return parseTerminalOutput(output).map((row) => row.map((span) => span.text).join(''));
}

function causeOf({ code, stderr, truncated }: ExecResult): string {
  if (truncated) return 'printed over 4 MiB';
  const ending = code === null ? 'was killed' : `exited with code ${code}`;
  const said = plainRows(stderr.slice(0, MAX_CAUSE_CHARACTERS)).join(' ');
  return said ? `${ending}: ${said}` : ending;
}

/** A failure is a value too, so that a broken command is retried no more often than a working one. */
async function run({ exec, options, rawInput }: Context<CommandOptions>): Promise<CommandData | string> {
  const result = await exec(options.command, [], { shell: true, stdin: rawInput });
  if (result.code !== 0 || result.truncated) return causeOf(result);
  const rows = parseTerminalOutput(result.stdout.slice(0, MAX_OUTPUT_CHARACTERS));
  return { rows: rows.slice(0, MAX_ROWS).map(clip) };
}

/** The output of any shell command, such as another status line, with its colours and links. */
export const command = defineSegment({
  name: 'command',
  description: 'The output of your own shell command or script',
  keywords: ['shell', 'script', 'custom', 'exec'],
  defaults,
  schema: { command: { description: "A shell command. It gets Claude Code's JSON on stdin." } },
  priority: 40,
  pure: true,
  async load(context): Promise<CommandData | null> {
    const { cache, input, options, ttlMs } = context;
    if (!options.command.trim()) throw new Error('No command to run. Set the option `command`.');
    const outcome = await cache(`output:${input.session_id}`, { ttlMs }, () => run(context));
    if (typeof outcome === 'string') throw new Error(`\`${options.command}\` ${outcome}`);
    return outcome.rows.length > 0 ? outcome : null;
  },
  render: ({ data: { rows } }): Content => (rows.length === 1 ? rows[0] : { rows }),
});
