/** For describing what was thrown, and keeping it for `doctor`. */

export { describeProblem, type Problem } from '../layout/problem';
export {
  describeFailure,
  FRAMEWORK,
  messageOf,
  type RecordedError,
  readErrors,
  recordError,
} from '../runner/errors';
export { hasCode, pause, tryTo } from '../state/attempt';
