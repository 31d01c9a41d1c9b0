export interface EtaOptions {
  /** `facts` shows no guess: only the time worked, the calls and the steps. Default `estimate`. */
  mode: 'estimate' | 'facts';
  /** `calls` is the method published with claude-code-eta, which is less accurate. Default `model`. */
  method: 'model' | 'calls';
  /** When to show the 70% range. `auto`, the default, shows it until your history holds 20 turns. */
  range: 'auto' | 'always' | 'never';
  /** Adds the time of day at which the turn should finish, or did. Default false. */
  finishTime: boolean;
  /** The bar's width. 0 leaves it out. Default 10. */
  cells: number;
}
