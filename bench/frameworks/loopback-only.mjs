// Preloaded into the dev servers. Next.js asks the registry for its newest version, and has no setting against that.
const { fetch } = globalThis;

globalThis.fetch = async (resource, options) => {
  const { protocol, hostname } = new URL(resource.url ?? resource);
  if (protocol.startsWith("http") && !["localhost", "127.0.0.1", "[::1]"].includes(hostname))
    throw new TypeError(`${hostname} is not on loopback`);
  return fetch(resource, options);
};
