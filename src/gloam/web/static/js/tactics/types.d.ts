// The shapes that the tactical answers share.

/** Something that could be done to a light or an opening, and where it is. */
type WhatIf = { label: string; icon: string; point: XY; action: Json; color?: string };
/** How one seat asks: the GM about anyone, or a player about their own creature. */
type Asker = {
  isGm: boolean;
  /** The creature that the questions are about. */
  subject(): Json | undefined;
  /** All that are shown on the map. */
  creatures(): Json[];
  /** Chooses the subject, where there is a choice. */
  chooser?(): Child;
  /** Take the creature in a square as the subject, and say whether there was one. */
  adopt?(square: XY): boolean;
  /** Changes whenever an answer might. */
  version(): unknown;
  whatIfs(): WhatIf[];
  /** Send a command that may roll a die. */
  act(action: Json): unknown;
};
/** One question, with the panel and the overlay for its answer. */
type Tactic = {
  name: string;
  icon: string;
  question: string;
  /** Its answer offers an action that takes a typed die. */
  rolls?: boolean;
  /** What to ask, or else what the user must do first. */
  args(): Json | string;
  panel(answer: Json): Child;
  /** Shown with or without an answer. */
  footer?(): Child;
  draw(pen: Pen, viewport: Viewport, answer: Json | null): void;
  tap?(at: Pointer): void;
  hover?(at: Pointer | null): void;
  reset?(): void;
};
