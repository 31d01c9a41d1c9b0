/** What the engine and the commands need of a host. Segments see it only through their context. */

export { type Checkout, checkoutOf } from './checkout';
export { claude, HOST_MARGIN } from './claude/adapter';
export { scanCosts } from './claude/costs/scan';
export type { SessionCost } from './claude/costs/session';
export { absoluteProfile, hostPid, IN_SHELL, sessionIdIn, withoutWindow } from './claude/environment';
export { CLAUDE_FOLDER, claudeDir, PROFILE_VARIABLE, stateDir } from './claude/paths';
export { commandOf, readSettings, saveStatusLine, userSettingsFile } from './claude/settings/file';
export { settingsFiles } from './claude/settings/places';
export { formatLike } from './claude/settings/text';
export { type HostShell, hostShell, INTERVALS_S, inShell } from './claude/shell';
export { isOfEndedProcess, readStatus, statusFile } from './claude/status';
export { cluesOf } from './claude/transcript/clues';
export { eventsOfLine, transcriptFormat } from './claude/transcript/events';
export { findTranscripts } from './claude/transcript/find';
export { projectsDir, type SessionFile, sessionFiles } from './claude/transcript/projects';
export { remedies } from './claude/transcript/remedies';
export { scanUnknownShapes } from './claude/transcript/shapes';
export { subagentFilesOf } from './claude/transcript/subagents';
