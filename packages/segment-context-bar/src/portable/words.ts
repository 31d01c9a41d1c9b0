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
    replies: label('Replies', 'Replies'),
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
  advice: {
    title: 'Ways to save tokens',
    times: (name: string, count: number): string => `${name} (${count} times)`,
    andMore: (names: string, count: number): string => `${names} and ${count} more`,
    repeated: (names: string): string =>
      `The same text came in more than once: ${names}. To avoid more copies, tell Claude:`,
    repeatedPrompt: 'Do not reread unchanged files. When you repeat a command, print only its summary.',
    generated: (name: string): string =>
      `${name} is generated. To keep it out from now on, add this to permissions.deny in .claude/settings.json:`,
    longShell: (names: string): string =>
      `Long output came from ${names}. To have such output saved to a file from now on, add this to .claude/settings.json:`,
    longFile: (names: string): string =>
      `Claude asked for all of ${names}. To have it read less from now on, tell it:`,
    longFilePrompt: 'Search a long file first, and read only the lines that you need.',
    longSearch: (names: string): string =>
      `Long results came from ${names}. To get shorter ones, tell Claude:`,
    longSearchPrompt: 'Ask tools for fewer results, or have a subagent sum them up.',
    disableServer: (name: string): string =>
      `The MCP server ${name} was never called. To unload its tools now, in this project, type:`,
    denyServer: (name: string): string =>
      `The MCP server ${name} was never called. To unload its tools now, add this to permissions.deny in .claude/settings.json:`,
    memory: (name: string): string =>
      `Every request carries ${name}. Cut it to about 200 short lines, which saves after /compact and in new sessions. To edit it, type:`,
    /** Follows advice that saves only in future. */
    staysUntilCompaction:
      'What Claude has already read stays until you type /compact, which sums up the conversation.',
  },
};

export type Words = typeof BAR_WORDS;
export type ReportWords = typeof REPORT_WORDS;
