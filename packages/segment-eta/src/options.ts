/** The options of `eta`. */
export interface EtaOptions {
  /** `facts` shows no guess: only the time worked, the calls and the steps. Default `estimate`. */
  mode: 'estimate' | 'facts';
  /** `calls` is the method published with claude-code-eta, which is less accurate. Default `model`. */
  method: 'model' | 'calls';
  /** When to show the 70% range. `auto`, the default, shows it where there is room. `always` lets the bar go first. */
  range: 'auto' | 'always' | 'never';
  /** Adds the time of day at which the turn should finish, or did. Default false. */
  finishTime: boolean;
  /** The bar's width. 0 leaves it out. Default 10. */
  cells: number;
  /** Seconds after which `done` or `stopped` gives its row back. Default 300. */
  hideAfterS?: number;
}
