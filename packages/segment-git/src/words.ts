export const WORDS = {
  operations: {
    rebase: 'rebase',
    am: 'am',
    merge: 'merge',
    'cherry-pick': 'cherry-pick',
    revert: 'revert',
    bisect: 'bisect',
  },
  inWorktree: (name: string): string => `in ${name}`,
};
