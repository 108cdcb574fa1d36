/** A mistake of the model's. Its message goes back to the model. */
export class Misstep extends Error {}
