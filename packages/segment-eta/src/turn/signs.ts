import {
  COMMAND_LABELS,
  type CommandLabel,
  FILE_LABELS,
  type FileLabel,
  fadeInto,
  labelsOf,
  PROMPT_LABELS,
  type PromptLabel,
  REMARK_LABELS,
  type RemarkLabel,
  type Tally,
} from './labels';
import { afterEditing, type Plan, planIn } from './plan';
import { type Call, commandOf, editedPathOf } from './tools';

const PROMPT_CHARACTERS = 1000;
/** What is said last is what comes next, so a long remark is read from its end. */
const REMARK_CHARACTERS = 400;
/** Editors and wrappers put what they know in tags, before what the person typed. */
const PREAMBLE = /^(\s*<([\w-]{1,40})>.*?<\/\2>)+/s;
const PREAMBLE_CHARACTERS = 4000;

/** Labels of what was written in a turn. A session in another language has few or none. */
export interface Prose {
  prompt: PromptLabel[];
  /** Of the latest remark. */
  remark: RemarkLabel[];
  callsSinceRemark: number;
  remarks: Tally<RemarkLabel>;
  plan: Plan | null;
}

/** What a turn's text says of the stage that it has reached, as labels and numbers. */
export interface Signs {
  prose: Prose;
  /** Of the latest call. */
  command: CommandLabel[];
  file: FileLabel[];
  files: Tally<FileLabel>;
}

export function noProse(): Prose {
  return { prompt: [], remark: [], callsSinceRemark: 0, remarks: {}, plan: null };
}

export function noSigns(): Signs {
  return { prose: noProse(), command: [], file: [], files: {} };
}

/** A command's name and arguments come in tags too, and they are what is asked for. */
export function readPrompt({ prose }: Signs, text: string, isCommand: boolean): void {
  const head = text.slice(0, PREAMBLE_CHARACTERS);
  const asked = isCommand ? head : head.replace(PREAMBLE, '');
  prose.prompt = labelsOf(PROMPT_LABELS, asked.trim().slice(0, PROMPT_CHARACTERS));
}

export function readPlan({ prose }: Signs, text: string): void {
  prose.plan = planIn(text) ?? prose.plan;
}

export function readRemark({ prose }: Signs, text: string): void {
  const end = text.slice(-REMARK_CHARACTERS).trim();
  if (end === '') return;
  prose.remark = labelsOf(REMARK_LABELS, end);
  prose.callsSinceRemark = 0;
  fadeInto(prose.remarks, 0.7, prose.remark);
}

export function readCall(signs: Signs, call: Call): void {
  const { prose } = signs;
  const [command, path] = [commandOf(call), editedPathOf(call)];
  prose.callsSinceRemark++;
  signs.command = command === null ? [] : labelsOf(COMMAND_LABELS, command);
  signs.file = path === null ? [] : labelsOf(FILE_LABELS, path);
  fadeInto(signs.files, 0.8, signs.file);
  if (path !== null && prose.plan) prose.plan = afterEditing(prose.plan, path);
  const plan = signs.file.includes('plan') ? call.input.content : call.input.plan;
  if (typeof plan === 'string') readPlan(signs, plan);
}
