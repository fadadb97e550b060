// A script of its own: it is three times the rest of the page, and no first paint needs it.
import hljs from "highlight.js/lib/common";

window.hljs = hljs;
