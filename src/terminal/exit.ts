export const EXIT = { offered: 0, failed: 1, noDraft: 2, interrupted: 130 } as const;
