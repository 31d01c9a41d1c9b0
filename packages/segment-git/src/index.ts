export { type GitData, type GitOptions, git, git as default } from './git';
