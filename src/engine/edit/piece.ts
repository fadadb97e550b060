import type { Import } from "../../languages/outline-types";
import type { Callee } from "../ports/checks";

/** A reply, fitted to the target. */
export interface Piece {
  code: string;
  /** Every import in the reply, needed or not. */
  imports: Import[];
  callee?: Callee;
  /** It parses. */
  isSound: boolean;
  /** It is a function that the model named otherwise, so a later block may hold a better one. */
  isGuess?: boolean;
}

/** Why a reply gives no draft, as a sentence. */
export type Rejection = { rejected: string };

export const ALREADY_THERE: Rejection = {
  rejected: "The file already has this code. Select that code to have it rewritten.",
};
