// Every language, under its locale: a tag that `Intl` knows, which gives the names of the weekdays.
export { en } from './en';
export { ko } from './ko';
