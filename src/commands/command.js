export const GROUPS = {
    explore: "Explore and report",
    look: "Look",
    act: "Act",
    wait: "Wait",
    device: "Devices and windows",
    session: "Sessions",
    proof: "Prove a fix",
    setup: "Set up",
};
export function defineCommand(command) {
    return command;
}
