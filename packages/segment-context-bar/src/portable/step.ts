import { type Amounts, mapAmounts, plus, scaledTo, sumOf } from './amounts';
import type { MessagePartId } from './figures';

/** A part of the messages, or text that the host's other categories already count. */
export type Owner = MessagePartId | 'fixed';

/** What was added between two requests. An image counts under `images`, as one. */
export type Step = Amounts<Owner>;

/** An image of middling size, and about the least that one costs. */
const IMAGE_TOKENS = 1500;
const MIN_IMAGE_TOKENS = 100;

/** The tokens of a step going by its size alone. */
export function estimateStep(step: Step, bytesPerToken: number): Amounts<Owner> {
  return mapAmounts(step, (size, owner) => (owner === 'images' ? size * IMAGE_TOKENS : size / bytesPerToken));
}

/** Text goes by its size, and images take what it leaves. */
function shareAmong(estimates: Amounts<Owner>, tokens: number): Amounts<Owner> {
  const { images } = estimates;
  if (sumOf(estimates) === 0) return { other: tokens };
  if (!images) return scaledTo(estimates, tokens);
  const left = tokens - (sumOf(estimates) - images);
  return scaledTo(
    { ...estimates, images: Math.max(left, (images * MIN_IMAGE_TOKENS) / IMAGE_TOKENS) },
    tokens,
  );
}

/**
 * Splits the measured `growth` of the context over a step. `output` is what the API counted for the step's reply,
 * thinking that the transcript does not show included.
 */
export function splitGrowth(
  step: Step,
  growth: number,
  output: number,
  bytesPerToken: number,
): Amounts<Owner> {
  const { replies: visible = 0, ...inputs } = estimateStep(step, bytesPerToken);
  // Old hosts may record a placeholder for the output, and old models drop their thinking at the next prompt.
  const reply = output >= visible / 3 && output * 0.9 <= growth ? output : null;
  const leastInput = step.prompts ? sumOf(inputs) / 4 : 0;
  const shares =
    reply !== null && growth - reply >= leastInput
      ? { ...shareAmong(inputs, growth - reply), replies: reply }
      : shareAmong({ ...inputs, replies: reply ?? visible }, growth);
  // No byte is more than a token. The rest is something unrecorded, such as the tools of a new MCP server.
  const excess = (shares.prompts ?? 0) - (step.prompts ?? 0);
  return excess > 0 ? plus(shares, { prompts: -excess, other: excess }) : shares;
}
