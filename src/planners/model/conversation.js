/** A mistake of the model's. Its message goes back to the model. */
export class Misstep extends Error {
}
const MOST_TURNS = 40;
const MOST_BYTES = 10_000_000;
/** The past of a conversation: kept here and sent again each turn, or kept by the provider under an id. */
export class History {
    chained;
    /** The id to chain from, where the provider keeps the past. */
    previous;
    items = [];
    turns = 0;
    bytes = 0;
    constructor(chained) {
        this.chained = chained;
    }
    get full() {
        return this.turns >= MOST_TURNS || this.bytes > MOST_BYTES;
    }
    before(input) {
        return [...this.items, ...input];
    }
    add(items, id) {
        this.turns++;
        if (this.chained) {
            this.previous = id;
            return;
        }
        this.items = this.before(items);
        this.bytes += JSON.stringify(items).length;
    }
}
