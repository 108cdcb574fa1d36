export const proofCommands = [] as const;
