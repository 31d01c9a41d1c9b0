import { type Content, defineSegment, type Role, type Text } from '@statusline-kit/core';
import { wordFor } from './word-for';

const WORDS = {
  reviews: {
    approved: 'approved',
    changes_requested: 'changes requested',
    pending: 'in review',
    draft: 'draft',
  },
};

interface PullRequestData {
  number: number;
  state: string | null;
}

interface Review {
  role: Role;
  mark: { unicode: string; ascii: string };
}

const REVIEWS: Readonly<Record<string, Review>> = {
  approved: { role: 'ok', mark: { unicode: '✓', ascii: '+' } },
  changes_requested: { role: 'danger', mark: { unicode: '✗', ascii: 'x' } },
  pending: { role: 'warning', mark: { unicode: '○', ascii: '?' } },
  draft: { role: 'muted', mark: { unicode: '◌', ascii: '~' } },
};

/** The branch's open pull request and its review state, as a link: `PR #128 approved`. */
export const pullRequest = defineSegment({
  name: 'pull-request',
  description: "The branch's pull request and its review state",
  keywords: ['pr', 'mr', 'merge request', 'review', 'github', 'gitlab'],
  defaults: {},
  fields: { number: 'Its number', state: 'Its review state, such as approved' },
  priority: 45,
  words: WORDS,
  pure: true,
  load: ({ input: { pr } }): PullRequestData | null =>
    pr.number ? { number: pr.number, state: pr.review_state } : null,
  value: ({ input }): number | null => input.pr.number,
  render({ input: { pr }, words, glyph }): Content {
    const [kind, sigil] = pr.kind === 'mr' ? ['MR', '!'] : ['PR', '#'];
    const number: Text = { text: `${sigil}${pr.number}`, role: 'accent', ...(pr.url && { link: pr.url }) };
    const state = pr.review_state;
    const review = state && Object.hasOwn(REVIEWS, state) ? REVIEWS[state] : undefined;
    const verdict = state && wordFor(state, words.reviews).replaceAll('_', ' ');
    const role = review?.role ?? 'muted';
    return {
      forms: [
        [{ text: `${kind} `, role: 'muted' }, number, verdict && { text: ` ${verdict}`, role }],
        [number, review && { text: ` ${glyph(review.mark)}`, role }],
        number,
      ],
    };
  },
});
