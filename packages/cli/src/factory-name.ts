/** What a config calls a segment's factory: its name in camel case. */
export function factoryName(segmentName: string): string {
  return segmentName.replace(/[^a-z\d]+(.?)/gi, (_, next: string) => next.toUpperCase());
}
