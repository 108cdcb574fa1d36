export const variablesOf = (environment) => (name) => Object.hasOwn(environment, name) ? environment[name] : undefined;
