/** A value from the environment, so that it is never written here. */
export function secret(name: string, fallback?: string) {
  const value = process.env[name] || fallback;
  if (value === undefined) throw new Error(`Set ${name} in the environment.`);
  return value;
}
