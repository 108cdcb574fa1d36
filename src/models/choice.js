import { isLoopback } from "../core/target.js";
import { endpointName, PROVIDERS } from "./catalog.js";
import { hostOf } from "./faults.js";
import { offerKey } from "./offer.js";
import { Settings } from "./settings.js";
const named = (spec) => (spec === "none" ? undefined : spec);
/** A critic that names only the planner's provider means the planner's model. */
function criticSpec(settings, planner) {
    const critic = named(settings.spec("critic") ?? planner);
    return critic && critic.provider === planner?.provider ? { ...critic, id: critic.id ?? planner.id } : critic;
}
function destination(planner, critic) {
    const places = [planner, critic].flatMap((endpoint) => endpoint ? [`${hostOf(endpoint)}${isLoopback(endpoint.url) ? " (this machine)" : ""}`] : []);
    if (places.length === 0)
        return "Screenshots stay on this machine.";
    const kept = planner?.store && PROVIDERS[planner.provider].stores;
    const storing = kept ? ` ${planner.provider} stores the conversation unless you pass --no-store.` : "";
    return `Screenshots go to ${[...new Set(places)].join(" and ")}.${storing}`;
}
export async function chooseEndpoints(request) {
    const settings = new Settings(request);
    const asked = settings.spec("model");
    const offer = asked ? {} : await offerKey(request, settings);
    const plans = named(asked) ?? (offer.provider && { provider: offer.provider });
    const judges = criticSpec(settings, plans);
    const inUse = [plans, judges].flatMap((spec) => spec?.provider ?? []);
    const planner = plans && (await settings.endpoint(plans, inUse));
    const critic = judges && (await settings.endpoint(judges, inUse));
    const parts = [
        `Planner: ${planner ? endpointName(planner) : "scout (no model)"}.`,
        planner || critic ? `Critic: ${critic ? endpointName(critic) : "off"}.` : "",
        destination(planner, critic),
        critic ? "" : offer.hint,
    ];
    return { planner, critic, announcement: parts.filter(Boolean).join(" ") };
}
export async function chooseCriticEndpoint(request) {
    const settings = new Settings(request);
    const judges = criticSpec(settings, named(settings.spec("model")));
    const critic = judges && (await settings.endpoint(judges, [judges.provider]));
    return {
        critic,
        announcement: `Critic: ${critic ? endpointName(critic) : "off"}. ${destination(undefined, critic)}`,
    };
}
