// The editor's own icons, one by one: their font is larger than the rest of the page.
import arrowRight from "@vscode/codicons/src/icons/arrow-right.svg";
import check from "@vscode/codicons/src/icons/check.svg";
import circleLarge from "@vscode/codicons/src/icons/circle-large.svg";
import close from "@vscode/codicons/src/icons/close.svg";
import comment from "@vscode/codicons/src/icons/comment.svg";
import dash from "@vscode/codicons/src/icons/dash.svg";
import discard from "@vscode/codicons/src/icons/discard.svg";
import edit from "@vscode/codicons/src/icons/edit.svg";
import ellipsis from "@vscode/codicons/src/icons/ellipsis.svg";
import error from "@vscode/codicons/src/icons/error.svg";
import info from "@vscode/codicons/src/icons/info.svg";
import loading from "@vscode/codicons/src/icons/loading.svg";
import pass from "@vscode/codicons/src/icons/pass.svg";
import question from "@vscode/codicons/src/icons/question.svg";
import search from "@vscode/codicons/src/icons/search.svg";
import warning from "@vscode/codicons/src/icons/warning.svg";

export const ICONS = {
  arrowRight,
  check,
  circleLarge,
  close,
  comment,
  dash,
  discard,
  edit,
  ellipsis,
  error,
  info,
  loading,
  pass,
  question,
  search,
  warning,
};

export type IconName = keyof typeof ICONS;
