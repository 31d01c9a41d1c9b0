/** Local midnight, `days` after the day of `at`. A day can have 23 or 25 hours, and can begin at one o'clock. */
export function startOfDay(at: number, days = 0): number {
  const date = new Date(at);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime();
}

/** Weeks begin on Monday. */
export const startOfWeek = (at: number): number => startOfDay(at, -((new Date(at).getDay() + 6) % 7));

export const startOfMonth = (at: number): number => startOfDay(at, 1 - new Date(at).getDate());
