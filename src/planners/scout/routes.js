function exitsOf(atlas, screen, moves) {
    const exits = [];
    for (const { key, address, leadsTo, steps, ban } of moves) {
        // What a control did on one screen it will likely do on another, until it is seen not to.
        const to = screen.edges.get(key) ?? (address === undefined ? leadsTo : atlas.addresses.get(address));
        if (to !== undefined && !ban)
            exits.push({ key, to, cost: steps });
    }
    return [...exits, ...screen.exits.map((exit) => ({ ...exit, to: screen.edges.get(exit.key) ?? exit.to }))];
}
/**
 * The shortest known way from the present screen to each move. `offered` are the moves that can be made now, and
 * `jumps` the exits that only hold now, or that hold everywhere.
 */
export function routesFrom(atlas, here, offered, jumps) {
    const routes = new Map([...offered].map((move) => [move, { cost: 0 }]));
    const settled = new Set([here.id]);
    const possible = ({ key, action }) => action !== undefined || offered.has(atlas.moves.get(key));
    // Costs are whole and small, so a list of screens for each cost is all the queue that is needed.
    const queue = [];
    const push = (cost, to, first) => {
        if (settled.has(to))
            return;
        queue[cost] ??= [];
        queue[cost].push({ to, first });
    };
    for (const exit of [...exitsOf(atlas, here, offered).filter(possible), ...jumps])
        push(exit.cost, exit.to, exit);
    for (let cost = 1; cost < queue.length; cost++) {
        for (const { to, first } of queue[cost] ?? []) {
            const screen = atlas.screens.get(to);
            if (!screen || settled.has(to))
                continue;
            settled.add(to);
            for (const move of screen.brought)
                if (!routes.has(move))
                    routes.set(move, { cost, first });
            for (const exit of exitsOf(atlas, screen, screen.moves))
                push(cost + exit.cost, exit.to, first);
        }
    }
    return routes;
}
