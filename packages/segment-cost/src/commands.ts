/** For the commands that a person types. No refresh loads this. */
export { checkLedger } from './today/check';
