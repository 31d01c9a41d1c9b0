import { cleanText } from '../text/clean';
import type { Pieces } from '../text/pieces';
import { cutToFit, type Page } from './cell';
import { adviceOf, type Problem } from './problem';

const MAX_NOTICE_WIDTH = 160;

/** With fewer cells than this, what is left of a cause says nothing. */
const MIN_CAUSE_WIDTH = 24;

export function messageRow(text: string, role: 'warning' | 'muted', page: Page): Pieces {
  const start = cleanText(text.slice(0, MAX_NOTICE_WIDTH * 4)).trim();
  return cutToFit([{ text: start, role }], [], Math.min(page.limit, MAX_NOTICE_WIDTH), page);
}

/** One row, whose cause is cut before its command is. A command that leaves no room gets a row of its own. */
export function noticeRows(problem: Problem, page: Page): Pieces[] {
  const role = 'warning';
  const cause = `! ${cleanText(problem.cause.slice(0, MAX_NOTICE_WIDTH * 4))}`;
  if (problem.command === undefined) return [messageRow(cause, role, page)];
  const [advice, command] = [cleanText(adviceOf(problem)), cleanText(problem.command)];
  const width = Math.min(page.limit, MAX_NOTICE_WIDTH);
  if (page.ruler.measure(advice) + MIN_CAUSE_WIDTH <= width)
    return [cutToFit([{ text: cause, role }], [{ text: advice, role }], width, page)];
  const text = page.ruler.measure(`! run ${command}`) <= page.limit ? `! run ${command}` : command;
  return [messageRow(cause, role, page), cutToFit([{ text, role }], [], page.limit, page)];
}
