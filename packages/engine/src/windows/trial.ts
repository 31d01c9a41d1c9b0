/** The session that `doctor` draws to try the saved command. It is no window. */
export const TRIAL_SESSION = 'doctor';
