export type EtaOptions = {
  mode: 'estimate' | 'facts';
  method: 'model' | 'calls';
  range: 'auto' | 'always' | 'never';
  finishTime: boolean;
  cells: number;
  percent?: boolean;
  hideAfterS?: number;
};
