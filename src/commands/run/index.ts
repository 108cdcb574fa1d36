export const runCommands = [] as const;
