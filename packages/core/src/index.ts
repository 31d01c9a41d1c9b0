export { type Config, defineConfig, type Line, type Notify, type Powerline } from './api/config';
export type { Color, Content, Role, Span, Style, Text } from './api/content';
export type {
  Account,
  Cache,
  Compaction,
  Context,
  Exec,
  ExecOptions,
  ExecResult,
  FileInfo,
  Files,
  Host,
  HostStatus,
  Store,
} from './api/context';
export type { Clue, ContextChange, ContextEntry, FixedSize, RequestSize } from './api/context-change';
export { fieldAt, isFields } from './api/fields';
export type { CurrentUsage, Input, RateLimit } from './api/input';
export { defineReducer } from './api/reducer';
export {
  type CommonOptions,
  type Condition,
  type DataField,
  type Display,
  defineSegment,
  type Segment,
  type SegmentDefinition,
  type SegmentFactory,
} from './api/segment';
export type { Job, JobKind, Session, ToolCall, ToolTally } from './api/session';
export type { Theme, ThemeName } from './api/theme';
export type {
  Fields,
  Reduced,
  Reducer,
  Reply,
  Todo,
  TokenUsage,
  ToolKind,
  Transcript,
  TranscriptEvent,
  Turn,
  TurnOrigin,
} from './api/transcript';
export type { Format, Locale, View } from './api/view';
export type { WindowSummary } from './api/window';
export { colorSchema } from './look/color';
export { defineTheme } from './look/define-theme';
export { type SessionState, sessionReducer } from './session/fold';
export { sessionAt } from './session/verdict';
export { parseTerminalOutput } from './text/terminal-output';
export { writeValue } from './text/value';
export { windowLabel } from './text/window-label';
