export { eventsOf } from './events';
export { scanTranscript } from './scan';
export { type TurnState, turnReducer } from './turn';
export { judgeTurn } from './verdict';
