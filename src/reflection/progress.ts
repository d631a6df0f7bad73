// How far a sleep has come.

export interface SleepProgress {
  /** In this order. `yielding` comes whenever it waits for a question to be answered. */
  step: 'checking' | 'consolidating' | 'replaying' | 'practising' | 'reflecting' | 'metabolising' | 'yielding';
  /** In facts about code, episodes, failure modes or corrections. Both are 0 for a step that is not counted. */
  done: number;
  total: number;
}
