import type { Context } from '@statusline-kit/core';
import type { WholeJob } from '../job/job';
import { estimateByCalls } from '../model/calls';
import { type Evidence, estimateByModel, evidenceOf } from '../model/estimate';
import { jobEvidenceOf } from '../model/job';
import type { Forecast, Moment } from '../model/moment';
import type { EtaOptions } from '../options';
import { countOf } from './bins';
import { historyIn } from './hosts';
import { summarizeLater } from './keep';
import { JOBS, logsOf, TURNS } from './log';
import { JOB_LENGTHS, LENGTHS, PACES } from './summarize';
import { lengthsOf, pacesOf, parseJobLengths, parseLengths, parsePaces } from './summary';

/** The estimate by the chosen method, and the number of turns in history. It reads the summaries, never the log. */
export async function consultTurns(
  context: Context<EtaOptions>,
  moment: Moment,
): Promise<{ forecast: Forecast; samples: number }> {
  const { options, host } = context;
  const store = historyIn(context.store, host.name);
  const { trace, conversation } = moment;
  const lengths = parseLengths(store.get(LENGTHS), trace.skill);
  const paces = options.method === 'calls' ? parsePaces(store.get(PACES), trace.skill) : undefined;
  if ((lengths === null || paces === null) && logsOf(store, TURNS).length > 0)
    await summarizeLater(context, 'missing');
  const forecast = estimateByModel(evidenceOf(moment, lengths ?? lengthsOf(conversation.earlier)));
  // The published method says nothing of an end within a minute.
  const published = paces !== undefined && estimateByCalls(trace, paces ?? pacesOf(conversation.earlier));
  return {
    forecast: { ...forecast, ...published },
    // The summary follows the session by a moment.
    samples: Math.max(countOf(lengths?.all ?? []), conversation.earlier.length),
  };
}

/** What the model knows of a job, with the person's past jobs of the same crew. */
export async function consultJobs(context: Context, job: WholeJob): Promise<Evidence> {
  const store = historyIn(context.store, context.host.name);
  const lengths = parseJobLengths(store.get(JOB_LENGTHS), job.crew, job.skill);
  if (!lengths && logsOf(store, JOBS).length > 0) await summarizeLater(context, 'missing');
  return jobEvidenceOf(job, lengths);
}
