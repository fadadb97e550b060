export const never = new AbortController().signal;
