import { clean } from '../text/clean';
import type { Pieces } from '../text/pieces';
import { cutToFit, type Page } from './cell';

const MAX_NOTICE_WIDTH = 160;

/** With fewer cells than this, what is left of a cause says nothing. */
const MIN_CAUSE_WIDTH = 24;

/** A notice may end with what to type: `config.ts has changed: run statusline trust`. */
const HINT = /^(.+?)([:,.]? (?:then |\(\+\d+ more: )?)((?:run:?|Run:) (?:statusline|node) (?!.* run ).+)$/;

export function messageRow(text: string, role: 'warning' | 'muted', page: Page): Pieces {
  const start = clean(text.slice(0, MAX_NOTICE_WIDTH * 4)).trim();
  return cutToFit([{ text: start, role }], [], Math.min(page.limit, MAX_NOTICE_WIDTH), page);
}

/** One row, whose cause is cut before its command is. A command that leaves no room gets a row of its own. */
export function noticeRows(notice: string, page: Page): Pieces[] {
  const role = 'warning';
  const [, cause, joint = '', command = ''] = HINT.exec(clean(notice.slice(0, MAX_NOTICE_WIDTH * 8))) ?? [];
  if (cause === undefined) return [messageRow(`! ${notice}`, role, page)];
  const width = Math.min(page.limit, MAX_NOTICE_WIDTH);
  if (page.ruler.measure(joint + command) + MIN_CAUSE_WIDTH <= width) {
    return [cutToFit([{ text: `! ${cause}`, role }], [{ text: joint + command, role }], width, page)];
  }
  const alone = joint.includes('(') ? command.replace(/\)$/, '') : command;
  const forms = [`! ${alone}`, alone.replace(/^\S+ /, '')];
  const text = forms.find((form) => page.ruler.measure(form) <= page.limit) ?? alone;
  return [messageRow(`! ${cause}`, role, page), cutToFit([{ text, role }], [], page.limit, page)];
}
