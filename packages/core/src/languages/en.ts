import type { JobKind } from '../api/session';

/** What each language must have. The mod imports these files, so they use nothing of Node's. */
export type Words = typeof en;

/** A name in full, and for a narrow row. */
type Label = readonly [full: string, short: string];

/** What a job waits for. `mixed` is several kinds. */
type Crew = 'agent' | 'workflow' | 'teammate' | 'mixed';

const CREWS = { agent: 'agent', workflow: 'workflow', teammate: 'teammate', mixed: 'worker' };

const JOBS = {
  agent: 'agent',
  skill: 'skill',
  workflow: 'workflow',
  teammate: 'teammate',
  remote: 'remote agent',
  shell: 'shell',
  monitor: 'monitor',
};

const label = (full: string, short: string): Label => [full, short];
const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Every phrase, by the part that shows it. A space at the end of one sets it off from the figure beside it. */
export const en = {
  time: {
    /** Each follows its number: `2d 3h`. */
    units: { day: 'd', hour: 'h', minute: 'm', second: 's' },
    am: (time: string): string => `${time} AM`,
    pm: (time: string): string => `${time} PM`,
  },
  layout: { stale: ' (old)' },
  notify: {
    done: (window: string, time: string): string => `${window} is done after ${time}`,
    waiting: (window: string): string => `${window} is waiting for you`,
  },
  agent: { label: 'agent' },
  agents: {
    kinds: JOBS,
    running: (kind: JobKind, count: number): string => counted(count, JOBS[kind]),
  },
  cache: {
    label: 'cache',
    cold: 'cold',
    toRewrite: (tokens: string): string => `${tokens} to rewrite`,
    hits: (percent: string): string => `${percent} hit`,
  },
  compactions: { label: 'compacted', times: (count: number): string => `${count}x` },
  context: {
    label: 'context',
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
    compactsAt: (tokens: string): Label => [`compacts at ${tokens}`, `compacts ${tokens}`],
    /** A window of which nothing has been measured yet. */
    window: (tokens: string): string => `${tokens} window`,
    ofUsable: ' of usable',
    left: ' left',
  },
  contextReport: {
    unmeasured: 'The next reply will measure the context.',
    largest: 'Largest items',
    /** The items that are not a tool's. */
    items: { prompt: 'prompt', reply: 'reply', image: 'image', attachment: 'attachment', summary: 'summary' },
    inputOf: (tool: string): string => `${tool} input`,
    imageOf: (tool: string): string => `${tool} image`,
    ago: (time: string): string => `${time} ago`,
    room: 'Room left',
    overTurnsFit: (count: number): string => `Over ${count} more turns fit`,
    turnsFit(count: number): string {
      if (count === 0) return 'Less than one more turn fits';
      return count === 1 ? 'About 1 more turn fits' : `About ${count} more turns fit`;
    },
    inWindow: (turnsFit: string): string => `${turnsFit} in the window.`,
    beforeCompaction: (turnsFit: string): string => `${turnsFit} before compaction.`,
    pace: (tokens: string): string => `Recent turns added ~${tokens} tokens each.`,
  },
  eta: {
    /** Each follows its number: `1 h 10 min`. */
    units: { hour: ' h', minute: ' min' },
    underAMinute: 'under a minute',
    about: (time: string): string => `~${time}`,
    left: (time: string): string => `${time} left`,
    soFar: (time: string): string => `${time} so far`,
    doneIn: (time: string): string => `done in ${time}`,
    stoppedAfter: (time: string): string => `stopped after ${time}`,
    calls: (count: number): string => counted(count, 'call'),
    steps: (done: number, total: number): string => `${done}/${total} steps`,
    crew: (crew: Crew, count: number): string => counted(count, CREWS[crew]),
    crewDone: (crew: Crew, done: number, total: number): string => `${done}/${total} ${CREWS[crew]}s done`,
    oneWorking: (crew: Crew): string => `1 ${CREWS[crew]} working`,
    failed: (count: number): string => `${count} failed`,
    unknown: (count: number): string => `${count} unknown`,
    noWordFrom: (crew: string): string => `no word from ${crew}`,
    endsAt: (clock: string): string => `ends around ${clock}`,
    endedAt: (clock: string): string => `at ${clock}`,
    compacting: 'compacting',
    calculating: 'calculating',
    waitingForYou: 'waiting for you',
    waiting: 'waiting',
    working: 'working',
    done: 'done',
    stopped: 'stopped',
  },
  git: {
    operations: {
      rebase: 'rebase',
      am: 'am',
      merge: 'merge',
      'cherry-pick': 'cherry-pick',
      revert: 'revert',
      bisect: 'bisect',
    },
    inWorktree: (name: string): string => `in ${name}`,
  },
  limits: {
    spend: 'spend',
    /** Before the time, where there is no glyph for it. */
    resets: 'resets',
    runsOutIn: (time: string): string => `out in ${time}`,
  },
  memory: { label: 'mem' },
  model: { efforts: { low: 'low', medium: 'medium', high: 'high', xhigh: 'xhigh', max: 'max' } },
  modes: { names: { sandbox: 'sandbox', voice: 'voice', remote: 'remote' } },
  outputStyle: { label: 'style' },
  pullRequest: {
    reviews: {
      approved: 'approved',
      changes_requested: 'changes requested',
      pending: 'in review',
      draft: 'draft',
    },
  },
  sessions: {
    counts: {
      waiting: (count: number): string => `${count} waiting`,
      working: (count: number): string => `${count} working`,
      done: (count: number): string => `${count} done`,
    },
  },
  skills: { label: 'skills' },
  speed: { unit: ' tok/s' },
  today: { label: 'today', perHour: (usd: string): string => `${usd}/h` },
  todos: { allDone: ' steps done', next: 'next:' },
  tokens: {
    counting: 'counting tokens',
    input: 'in',
    output: 'out',
    cacheRead: 'cache read',
    cacheWrite: 'write',
    cached: 'cache',
    total: 'tok',
  },
  tools: { failed: ' failed' },
  vim: { modes: { NORMAL: 'NORMAL', INSERT: 'INSERT', VISUAL: 'VISUAL', 'VISUAL LINE': 'VISUAL LINE' } },
};
