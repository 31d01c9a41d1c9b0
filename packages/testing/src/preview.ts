/** For the commands that draw a sample session. */

export { PROMPT, TURN_S } from './preview/sample-turn';
export { type Scene, type Situation, sceneOf, situations } from './preview/situations';
export { type DrawOptions, openStage, type Scratch, type Stage } from './preview/stage';
