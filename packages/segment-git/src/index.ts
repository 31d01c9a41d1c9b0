export { type GitOptions, git, git as default } from './git';
