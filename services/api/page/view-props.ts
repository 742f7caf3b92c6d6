import type { ExplainedKeyword, Explanation } from '@keytruss/core/explain';

/** What every card of an explanation is given. */
export interface ViewProps {
  explanation: Explanation;
  /** The keyword that all cards point out. None if there are no keywords. */
  chosen?: ExplainedKeyword;
  choose: (key: string) => void;
}
