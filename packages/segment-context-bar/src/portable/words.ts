/** A name in full, and for a narrow row. */
export type Label = readonly [full: string, short: string];

const label = (full: string, short: string): Label => [full, short];

export const BAR_WORDS = {
  /** `used` is a total that cannot be broken down, and `unsorted` is its `other` part. */
  parts: {
    system_prompt: label('System prompt', 'System'),
    system_tools: label('System tools', 'Tool defs'),
    mcp_tools: label('MCP tools', 'MCP defs'),
    mcp_instructions: label('MCP instructions', 'MCP info'),
    custom_agents: label('Custom agents', 'Agents'),
    memory_files: label('Memory files', 'Memory'),
    skills: label('Skills', 'Skills'),
    messages: label('Messages', 'Chat'),
    prompts: label('Your prompts', 'Prompts'),
    replies: label("Claude's replies", 'Replies'),
    images: label('Images', 'Images'),
    attachments: label('Attachments', 'Attached'),
    summary: label('Summary', 'Summary'),
    other: label('Other', 'Other'),
    unsorted: label('System and other', 'System+'),
    used: label('Used', 'Used'),
    free_space: label('Free space', 'Free'),
    autocompact_buffer: label('Autocompact buffer', 'Buffer'),
  },
  results: (tool: string): string => `${tool} results`,
  /** Stands for the parts that are not named. */
  more: (count: number): string => `${count} more`,
  /** Between the used tokens and the window. */
  of: ' of ',
  compactsAt: (tokens: string): string => `compacts at ${tokens}`,
  compactsAtInShort: (tokens: string): string => `compacts ${tokens}`,
  /** The context is past the point at which the host compacts it. */
  compactionDue: 'compaction due',
  /** A window of which nothing has been measured yet. */
  window: (tokens: string): string => `${tokens} window`,
};

/** What a language and a config know the report's phrases by. */
export const REPORT_NAME = 'context-report';

export const REPORT_WORDS = {
  ...BAR_WORDS,
  unmeasured: 'The next reply will measure the context.',
  largest: 'Largest items',
  /** The items that are not a tool's. */
  items: { prompt: 'prompt', reply: 'reply', image: 'image', attachment: 'attachment', summary: 'summary' },
  inputOf: (tool: string): string => `${tool} input`,
  imageOf: (tool: string): string => `${tool} image`,
  ago: (time: string): string => `${time} ago`,
  room: 'Room left',
  overTurnsFit: (count: number): string => `Over ${count} more turns fit`,
  noTurnFits: 'Less than one more turn fits',
  oneTurnFits: 'About 1 more turn fits',
  turnsFit: (count: number): string => `About ${count} more turns fit`,
  inWindow: (turnsFit: string): string => `${turnsFit} in the window.`,
  beforeCompaction: (turnsFit: string): string => `${turnsFit} before compaction.`,
  pace: (tokens: string): string => `Recent turns added ~${tokens} tokens each.`,
};

export type Words = typeof BAR_WORDS;
export type ReportWords = typeof REPORT_WORDS;
