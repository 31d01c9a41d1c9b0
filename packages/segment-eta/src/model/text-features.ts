import { COMMAND_LABELS, FILE_LABELS, namesOf, PROMPT_LABELS, REMARK_LABELS } from '../turn/labels';
import type { Plan } from '../turn/plan';
import type { Moment } from './moment';
import { baseline, size } from './scale';

/** The share of glances, roughly, at which the end is soon. */
const USUALLY_SOON = 0.3;
/** This many ordinary turns are mixed into each precedent. */
const DOUBT = 3;

/** How much what came before the turn still says about it: one half after two minutes. */
export function freshness(elapsedS: number): number {
  return 1 / (1 + elapsedS / 120);
}

function prompt({ trace: { signs, counts }, elapsedS }: Moment): number[] {
  const labels = signs.prose.prompt;
  return [
    ...namesOf(PROMPT_LABELS).map((label) => (labels.includes(label) ? freshness(elapsedS) : 0)),
    // What was asked for has been done, or needs no change.
    +(labels.includes('commit') && counts.commit !== undefined),
    +(labels.includes('question') && counts.edit === undefined),
  ];
}

function remarks({ trace }: Moment): number[] {
  const { remark, callsSinceRemark, remarks } = trace.signs.prose;
  // The first call after a remark is the one that it announced.
  const strength = 0.7 ** Math.max(0, callsSinceRemark - 1);
  return namesOf(REMARK_LABELS).flatMap((label) => [
    remark.includes(label) ? strength : 0,
    remarks[label] ?? 0,
  ]);
}

function latestCall({ trace }: Moment): number[] {
  const { command, file, files } = trace.signs;
  return [
    ...namesOf(COMMAND_LABELS).map((label) => +command.includes(label)),
    ...namesOf(FILE_LABELS).flatMap((label) => [+file.includes(label), files[label] ?? 0]),
  ];
}

function plannedFiles(plan: Plan | null): number[] {
  if (!plan) return [0, 0, 0, 0];
  const { files, unedited } = plan;
  return [1, 1 - unedited.length / files, size(unedited.length), size(files)];
}

function precedents({ conversation, trace, elapsedS }: Moment): number[] {
  const [sort, pair] = trace.timedCalls.at(-1) ?? [];
  return [sort, pair].flatMap((hash) => {
    const [, turns = 0, left = 0, excess = 0, soon = 0] =
      conversation.precedents.findLast((each) => each[0] === hash) ?? [];
    const sums = [turns, (left - turns * baseline(elapsedS)) / 2, excess, 2 * (soon - USUALLY_SOON * turns)];
    return sums.map((sum) => sum / (turns + DOUBT));
  });
}

/** The features that come from what was asked, said, run and edited. */
export function textFeaturesOf(moment: Moment): number[] {
  const { plan } = moment.trace.signs.prose;
  return prompt(moment).concat(remarks(moment), latestCall(moment), plannedFiles(plan), precedents(moment));
}
