import type { Context } from '@statusline-kit/core';
import type { WholeJob } from '../job/job';
import { estimateByCalls } from '../model/calls';
import { estimateByModel, evidenceOf } from '../model/estimate';
import { secondsLeftOfJob } from '../model/job';
import type { Estimate, Moment } from '../model/moment';
import type { EtaOptions } from '../options';
import { countOf } from './bins';
import { summarizeLater } from './keep';
import { JOBS, logsOf, TURNS } from './log';
import { JOB_LENGTHS, LENGTHS, PACES } from './summarize';
import { lengthsOf, pacesOf, parseJobLengths, parseLengths, parsePaces } from './summary';

/** The estimate by the chosen method, and the number of turns in history. It reads the summaries, never the log. */
export async function consultTurns(
  context: Context<EtaOptions>,
  moment: Moment,
): Promise<{ estimate: Estimate; samples: number }> {
  const { store, options } = context;
  const { trace, conversation } = moment;
  const lengths = parseLengths(store.get(LENGTHS), trace.skill);
  const paces = options.method === 'calls' ? parsePaces(store.get(PACES), trace.skill) : undefined;
  if ((lengths === null || paces === null) && logsOf(store, TURNS).length > 0)
    await summarizeLater(context, 'missing');
  return {
    estimate:
      paces === undefined
        ? estimateByModel(evidenceOf(moment, lengths ?? lengthsOf(conversation.earlier)))
        : estimateByCalls(trace, paces ?? pacesOf(conversation.earlier)),
    // The summary follows the session by a moment.
    samples: Math.max(countOf(lengths?.all ?? []), conversation.earlier.length),
  };
}

/** The time that the job has left, going by the person's past jobs of the same crew. */
export async function consultJobs(
  context: Context,
  { crew, skill, elapsedS }: WholeJob,
): Promise<number | null> {
  const { store } = context;
  const lengths = parseJobLengths(store.get(JOB_LENGTHS), crew, skill);
  if (!lengths && logsOf(store, JOBS).length > 0) await summarizeLater(context, 'missing');
  return lengths && secondsLeftOfJob(lengths, skill, elapsedS);
}
