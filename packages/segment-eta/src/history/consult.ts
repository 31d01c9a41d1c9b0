import type { Context } from '@statusline-kit/core';
import { estimateByCalls } from '../model/calls';
import { estimateByModel, evidenceOf } from '../model/estimate';
import type { Estimate, Moment } from '../model/moment';
import type { EtaOptions } from '../options';
import { countOf } from './bins';
import { summarizeLater } from './keep';
import { LENGTHS, logsOf, PACES } from './log';
import { lengthsOf, pacesOf, parseLengths, parsePaces } from './summary';

/** The estimate by the chosen method, and the number of turns in history. It reads the summaries, never the log. */
export async function consultHistory(
  context: Context<EtaOptions>,
  moment: Moment,
): Promise<{ estimate: Estimate; samples: number }> {
  const { store, options } = context;
  const { trace, conversation } = moment;
  const lengths = parseLengths(store.get(LENGTHS), trace.skill);
  const paces = options.method === 'calls' ? parsePaces(store.get(PACES), trace.skill) : undefined;
  if ((lengths === null || paces === null) && logsOf(store).length > 0)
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
