/** Sorts of move, each with how much a first one is likely to show. */
export const PROMISE = {
    page: 10,
    /** A menu, tab, dialog or fold. */
    opener: 7,
    "empty form": 8,
    form: 9,
    "fruitless search": 4,
    command: 5,
    button: 5,
    /** A link that leads to no page, or something that only a listener makes pressable. */
    clickable: 4,
    choice: 4,
    switch: 3,
    hover: 3,
    "form part": 1.5,
    /** Where all of a page is in the tree, scrolling only brings what loads late. */
    scroll: 2.5,
    "blind scroll": 8,
    file: 1,
    exit: 0.8,
};
