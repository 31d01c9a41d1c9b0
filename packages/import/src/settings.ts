/** ccstatusline's settings file, versions 1 to 4. A value of the wrong type counts as left out. */
import * as z from 'zod';

export const NEWEST_VERSION = 4;

const text = z.string().optional().catch(undefined);
const flag = z.boolean().catch(false);
const positive = z.number().min(1).transform(Math.floor).optional().catch(undefined);
const glyphs = (fallback: string[]): z.ZodType<string[]> => z.array(z.string()).catch(fallback);

const numberFormat = z
  .object({ style: text, decimals: z.int().min(0).max(6).optional().catch(undefined) })
  .optional()
  .catch(undefined);

const widget = z.object({
  type: z.string().trim().toLowerCase().catch(''),
  color: text,
  backgroundColor: text,
  bold: flag,
  dim: z.union([z.boolean(), z.literal('parens')]).catch(false),
  character: text,
  rawValue: flag,
  numberFormat,
  customText: text,
  customSymbol: text,
  commandPath: text,
  preserveColors: flag,
  maxWidth: positive,
  merge: z.union([z.boolean(), z.literal('no-padding')]).catch(false),
  metadata: z
    .record(
      z.string(),
      z.union([z.string(), z.number(), z.boolean()]).transform(String).optional().catch(undefined),
    )
    .catch({}),
});

const powerline = z.object({
  enabled: flag,
  theme: text,
  separators: glyphs(['\ue0b0']),
  startCaps: glyphs([]),
  endCaps: glyphs([]),
  autoAlign: flag,
  continueThemeAcrossLines: flag,
});

export const SETTINGS = z.object({
  version: z.coerce.number().catch(1),
  lines: z.array(z.array(widget.catch(() => widget.parse({}))).catch([])),
  flexMode: text,
  colorLevel: z.literal([0, 1, 2, 3]).catch(2),
  defaultSeparator: text,
  defaultPadding: z.string().catch(''),
  defaultPaddingSide: text,
  inheritSeparatorColors: flag,
  overrideForegroundColor: text,
  overrideBackgroundColor: text,
  globalBold: flag,
  minimalistMode: flag,
  numberFormat: z.record(z.string(), numberFormat).catch({}),
  customCommandCacheTtlSeconds: positive,
  powerline: powerline.catch(() => powerline.parse({})),
});

export type Settings = z.infer<typeof SETTINGS>;
export type Widget = z.infer<typeof widget>;
