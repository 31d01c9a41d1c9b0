/** For commands that print: colours, themes, and text made safe and measured. */
export { formatProblems } from '../layout/format';
export { colorNames, isLight, mix, toRgb } from '../look/color';
export { themeNames, themeOf, themes } from '../look/themes';
export { parseTerminalOutput } from '../segments/terminal-output';
export { clean as cleanText } from '../text/clean';
export { measureRow, stripStyling } from '../text/painted-row';
export { locales } from '../text/words';
