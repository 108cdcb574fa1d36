export const proofCommands = [];
