/** What the engine and the commands need of a host. Segments see it only through their context. */

export { type Checkout, checkoutOf } from './checkout';
export { adapter as claude, HOST_MARGIN } from './claude/adapter';
export { scanCosts } from './claude/costs/scan';
export type { SessionCost } from './claude/costs/session';
export { absoluteProfile, PROFILE_IN_SHELL } from './claude/environment';
export { CLAUDE_FOLDER, claudeDir, PROFILE_VARIABLE, stateDir } from './claude/paths';
export { inShell } from './claude/shell';
export { isOfEndedProcess, statusFile } from './claude/status';
export { cluesOf } from './claude/transcript/clues';
export { eventsOfLine, transcriptFormat } from './claude/transcript/events';
export { projectsDir, type SessionFile, sessionFiles } from './claude/transcript/projects';
export { remedies } from './claude/transcript/remedies';
export { scanUnknownShapes } from './claude/transcript/shapes';
export { subagentFilesOf } from './claude/transcript/subagents';
export { withoutWindow } from './environment';
export type { Adapter, DrawFrame, Finding, KnownHost } from './host';
export { DEFAULT_HOST, flagsOf, HOSTS, hostNamed, nameFor, nameInHome } from './list';
export { pidIn } from './pid';
export { readSettings, saveStatusLine } from './settings/file';
export { parseSettings } from './settings/values';
export type { HostShell } from './shell';
