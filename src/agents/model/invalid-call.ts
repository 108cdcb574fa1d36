/** A tool call that cannot be performed as written. Its message goes back to the model. */
export class InvalidCall extends Error {}
