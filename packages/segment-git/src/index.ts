export { type GitData, git, git as default } from './git';
