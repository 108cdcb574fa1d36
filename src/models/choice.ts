import { isLoopback } from "../core/target.js";
import { AGENTS, endpointName, hostOf, type ModelName, type ModelSpec, PROVIDERS } from "./catalog.js";
import { askForConsent } from "./consent.js";
import type { ModelRequest } from "./port.js";
import { SettingsResolver } from "./settings.js";

interface EndpointChoice {
  planner?: ModelName;
  critic?: ModelName;
  announcement: string;
}

const named = (spec: ReturnType<SettingsResolver["spec"]>): ModelSpec | undefined =>
  spec === "none" ? undefined : spec;

/** A critic that names only the planner's provider means the planner's model. */
function criticSpec(settings: SettingsResolver, planner: ModelSpec | undefined): ModelSpec | undefined {
  const critic = named(settings.spec("critic") ?? planner);
  return critic && critic.provider === planner?.provider ? { ...critic, id: critic.id ?? planner.id } : critic;
}

function placeOf(model: ModelName): string {
  if ("url" in model) return `${hostOf(model)}${isLoopback(model.url) ? " (this machine)" : ""}`;
  const { title, vendor } = AGENTS[model.provider];
  return `your ${title} and the service behind it (${vendor} by default)`;
}

function destination(planner: ModelName | undefined, critic: ModelName | undefined): string {
  const places = [planner, critic].flatMap((model) => (model ? placeOf(model) : []));
  if (places.length === 0) return "Screenshots stay on this machine.";
  const kept = planner && "url" in planner && planner.store && PROVIDERS[planner.provider].stores;
  const storing = kept ? ` ${planner.provider} stores the conversation unless you pass --no-store.` : "";
  return `Screenshots go to ${[...new Set(places)].join(" and ")}.${storing}`;
}

export async function chooseEndpoints(request: ModelRequest): Promise<EndpointChoice> {
  const settings = new SettingsResolver(request);
  const asked = settings.spec("model");
  const consent = asked ? {} : await askForConsent(request, settings);
  const plannerSpec = named(asked) ?? (consent.provider && { provider: consent.provider });
  const spec = criticSpec(settings, plannerSpec);
  const inUse = [plannerSpec, spec].flatMap((spec) => spec?.provider ?? []);
  const planner = plannerSpec && (await settings.endpoint(plannerSpec, inUse));
  const critic = spec && (await settings.endpoint(spec, inUse));
  const parts = [
    `Planner: ${planner ? endpointName(planner) : "scout (no model)"}.`,
    planner || critic ? `Critic: ${critic ? endpointName(critic) : "off"}.` : "",
    destination(planner, critic),
    critic ? "" : consent.hint,
  ];
  return { planner, critic, announcement: parts.filter(Boolean).join(" ") };
}

export async function chooseCriticEndpoint(request: ModelRequest): Promise<EndpointChoice> {
  const settings = new SettingsResolver(request);
  const spec = criticSpec(settings, named(settings.spec("model")));
  const critic = spec && (await settings.endpoint(spec, [spec.provider]));
  return {
    critic,
    announcement: `Critic: ${critic ? endpointName(critic) : "off"}. ${destination(undefined, critic)}`,
  };
}
