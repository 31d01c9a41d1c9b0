export { eta, eta as default } from './eta';
