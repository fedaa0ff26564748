/** The arc-standard transition system. States are immutable and share their stacks, so a beam copies nothing. */
export const SHIFT = 0;
/** The top of the stack becomes the head of the item under it. */
export const LEFT_ARC = 1;
/** The top of the stack becomes a dependent of the item under it. */
export const RIGHT_ARC = 2;

/** A parser state, described by the subtree on top of its stack. Token fields are -1 where there is none. */
export interface State {
  head: number;
  /** The subtree's first token; its last is `next - 1`. */
  start: number;
  /** The first token not yet shifted. */
  next: number;
  /** The outermost two dependents on each side. */
  left: number;
  left2: number;
  right: number;
  right2: number;
  /** The leftmost dependent of the rightmost dependent: its preposition or conjunction, if it has one. */
  rightMarker: number;
  /** The leftmost dependent that is not punctuation. */
  marker: number;
  /** Bit sets of the dependents' parts of speech. */
  leftTags: number;
  rightTags: number;
  under: State | null;
  previous: State | null;
  action: number;
  score: number;
}

export const INITIAL: State = {
  head: -1,
  start: -1,
  next: 0,
  left: -1,
  left2: -1,
  right: -1,
  right2: -1,
  rightMarker: -1,
  marker: -1,
  leftTags: 0,
  rightTags: 0,
  under: null,
  previous: null,
  action: SHIFT,
  score: 0,
};

export const PUNCTUATION_BIT = 1;

export const canReduce = (state: State): boolean => state.under !== null && state.under.head >= 0;

/** `tagBits` gives each token's bit for the tag sets. */
export function advance(state: State, action: number, score: number, tagBits: Int32Array): State {
  const under = state.under as State;
  const base = action === SHIFT ? INITIAL : action === LEFT_ARC ? state : under;
  const result: State = {
    head: action === SHIFT ? state.next : base.head,
    start: action === SHIFT ? state.next : under.start,
    next: action === SHIFT ? state.next + 1 : state.next,
    left: base.left,
    left2: base.left2,
    right: base.right,
    right2: base.right2,
    rightMarker: base.rightMarker,
    marker: base.marker,
    leftTags: base.leftTags,
    rightTags: base.rightTags,
    under: action === SHIFT ? state : under.under,
    previous: state,
    action,
    score,
  };
  if (action === LEFT_ARC) {
    result.left2 = state.left;
    result.left = under.head;
    result.leftTags |= tagBits[under.head];
    if (tagBits[under.head] !== PUNCTUATION_BIT) result.marker = under.head;
  } else if (action === RIGHT_ARC) {
    result.right2 = under.right;
    result.right = state.head;
    result.rightMarker = state.marker;
    result.rightTags |= tagBits[state.head];
  }
  return result;
}

export function headsOf(final: State): number[] {
  const heads = Array.from({ length: final.next }, () => -1);
  for (let state = final; state.previous; state = state.previous) {
    if (state.action === LEFT_ARC) heads[state.left] = state.head;
    else if (state.action === RIGHT_ARC) heads[state.right] = state.head;
  }
  return heads;
}
