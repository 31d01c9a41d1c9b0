/** For the engine, which publishes its window, and for the commands that list windows. */

export { openFollower, type Refresh, TRIAL_SESSION } from './follow';
export { chooseWindow, jumpTo } from './jump';
export { type Listed, listWindows, otherWindows, withDetail } from './list';
export { systemNotifier } from './notifier';
export { NOTIFY_WORDS, notifySettings, sendNotification } from './notify';
export { placeOf } from './place';
export { windowTable } from './table';
export { templatesOf } from './templates';
export { tmuxLine } from './tmux';
export { type ListWords, listWordsIn, savedWords, type WindowWords } from './words';
