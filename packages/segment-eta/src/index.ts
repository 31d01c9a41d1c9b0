export { timeLeftText } from './display/time-left';
export { eta, eta as default } from './eta';
