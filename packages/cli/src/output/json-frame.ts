import * as z from 'zod';

const frameSchema = z.object({
  lines: z.array(z.string()),
  segments: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      ms: z.number(),
      text: z.string(),
      data: z.unknown(),
      pending: z.boolean().optional(),
      error: z.string().optional(),
    }),
  ),
});

export type JsonFrame = z.infer<typeof frameSchema>;

/** Reads what `statusline --json` printed. `null` when that is no frame. */
export function parseJsonFrame(output: string): JsonFrame | null {
  try {
    return frameSchema.parse(JSON.parse(output));
  } catch {
    return null;
  }
}
